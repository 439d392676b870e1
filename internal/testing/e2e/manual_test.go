package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/agon/agon/internal/testing/agontest"
)

// Each link in the manual leads to a file, and to a heading if it names one.
func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	root := agontest.Root(t)
	var pages []string
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		found, _ := filepath.Glob(filepath.Join(root, pattern))
		pages = append(pages, found...)
	}
	index := read(t, filepath.Join(root, "docs", "README.md"))
	for _, page := range pages {
		if inDocs, err := filepath.Rel(filepath.Join(root, "docs"), page); err == nil && filepath.IsLocal(inDocs) && inDocs != "README.md" &&
			!strings.Contains(index, "("+filepath.ToSlash(inDocs)+")") {
			t.Errorf("the index lacks %s", inDocs)
		}
		prose := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`").ReplaceAllString(read(t, page), "x")
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`).FindAllStringSubmatch(prose, -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil || link[2] != "" && !hasHeading(read(t, target), link[2]) {
				t.Errorf("%s: nothing at %s", page, link[0][1:])
			}
		}
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func hasHeading(page, anchor string) bool {
	for line := range strings.Lines(page) {
		heading := regexp.MustCompile(`[^\pL\pN _-]`).ReplaceAllString(strings.ToLower(line), "")
		if strings.HasPrefix(line, "#") && strings.ReplaceAll(strings.TrimSpace(heading), " ", "-") == anchor {
			return true
		}
	}
	return false
}
