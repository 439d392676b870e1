package outfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/agon/agon/internal/store"
)

func TestAFailureLeavesTheEarlierFile(t *testing.T) {
	folder, broken := t.TempDir(), errors.New("broken")
	put(t, filepath.Join(folder, "earlier"), "earlier")
	for _, name := range []string{"earlier", "new"} {
		err := notes().Save(filepath.Join(folder, name), func(out io.Writer) error {
			return errors.Join(writing(strings.Repeat("x", 1<<16))(out), broken)
		})
		if !errors.Is(err, broken) || !slices.Equal(listing(folder), []string{"earlier"}) || content(filepath.Join(folder, "earlier")) != "earlier" {
			t.Errorf("saving %s gave %v and left %q", name, err, listing(folder))
		}
	}
}

func TestSaveKeepsALinkAndAMode(t *testing.T) {
	folder := t.TempDir()
	target, link := filepath.Join(folder, "target"), filepath.Join(folder, "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link), notes().Save(link, writing("new"))); err != nil {
		t.Fatal(err)
	}
	if mode := must(os.Stat(target)).Mode(); content(target) != "new" || mode != 0o600 {
		t.Errorf("the target has %q and mode %v", content(target), mode)
	}
}

func TestAFailureLeavesTheEarlierSite(t *testing.T) {
	parent, broken := t.TempDir(), errors.New("broken")
	put(t, filepath.Join(parent, "index.html"), "earlier")
	for _, folder := range []string{parent, filepath.Join(parent, "new")} {
		err := SaveFolder(folder, func(draft string) error {
			put(t, filepath.Join(draft, "index.html"), "half")
			return broken
		})
		if !errors.Is(err, broken) || !slices.Equal(listing(parent), []string{"index.html"}) || content(filepath.Join(parent, "index.html")) != "earlier" {
			t.Errorf("saving %s gave %v and left %q", folder, err, listing(parent))
		}
	}
}

func TestOnlyAFileOfTheSameKindIsReplaced(t *testing.T) {
	folder := t.TempDir()
	for name, c := range map[string]struct{ content, refusal string }{
		"ours":        {"earlier notes", ""},
		"empty":       {"", ""},
		"zipped":      {string(store.Compress([]byte("earlier notes"))), ""},
		"bot.py":      {"print(1)", "it is not notes"},
		"input":       {"earlier notes", "what this command reads"},
		"AGON.db-wal": {"", "the store's"},
	} {
		path := filepath.Join(folder, name)
		put(t, path, c.content)
		if err := notes().Ready(path, filepath.Join(folder, ".", "input")); (err == nil) != (c.refusal == "") || !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("%s: got %v, want %q", name, err, c.refusal)
		}
	}
	if err := notes().Save(filepath.Join(folder, "bot.py"), writing("new")); err == nil || content(filepath.Join(folder, "bot.py")) != "print(1)" {
		t.Errorf("saving over a program gave %v", err)
	}
}

func notes() Kind { return Kind{Name: "notes", Start: regexp.MustCompile(`^earlier`)} }

func writing(content string) func(io.Writer) error {
	return func(out io.Writer) error {
		_, err := io.WriteString(out, content)
		return err
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func put(t testing.TB, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func content(path string) string { return string(must(os.ReadFile(path))) }

func listing(folder string) (names []string) {
	for _, entry := range must(os.ReadDir(folder)) {
		names = append(names, entry.Name())
	}
	return names
}
