package export

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAFailureLeavesTheEarlierFile(t *testing.T) {
	folder, broken := t.TempDir(), errors.New("broken")
	put(t, filepath.Join(folder, "earlier"), "earlier")
	for _, name := range []string{"earlier", "new"} {
		err := Save(filepath.Join(folder, name), func(out io.Writer) error {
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
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link), Save(link, writing("new"))); err != nil {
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
		err := saveFolder(folder, func(draft string) error {
			put(t, filepath.Join(draft, "index.html"), "half")
			return broken
		})
		if !errors.Is(err, broken) || !slices.Equal(listing(parent), []string{"index.html"}) || content(filepath.Join(parent, "index.html")) != "earlier" {
			t.Errorf("saving %s gave %v and left %q", folder, err, listing(parent))
		}
	}
}
