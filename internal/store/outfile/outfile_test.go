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
	"github.com/agon/agon/internal/testing/agontest"
)

func TestAFailureLeavesTheEarlierFile(t *testing.T) {
	folder, broken := t.TempDir(), errors.New("broken")
	agontest.Put(t, filepath.Join(folder, "earlier"), "earlier")
	for _, name := range []string{"earlier", "new"} {
		err := notes().Save(filepath.Join(folder, name), func(out io.Writer) error {
			return errors.Join(writing(strings.Repeat("x", 1<<16))(out), broken)
		})
		if !errors.Is(err, broken) || !slices.Equal(agontest.Listing(t, folder), []string{"earlier"}) || agontest.Content(t, filepath.Join(folder, "earlier")) != "earlier" {
			t.Errorf("saving %s gave %v and left %q", name, err, agontest.Listing(t, folder))
		}
	}
}

func TestSaveKeepsALinkAndAMode(t *testing.T) {
	folder := t.TempDir()
	target, link := filepath.Join(folder, "target"), filepath.Join(folder, "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link), notes().Save(link, writing("new"))); err != nil {
		t.Fatal(err)
	}
	if mode := must(os.Stat(target)).Mode(); agontest.Content(t, target) != "new" || mode != 0o600 {
		t.Errorf("the target has %q and mode %v", agontest.Content(t, target), mode)
	}
}

func TestAFailureLeavesTheEarlierSite(t *testing.T) {
	parent, broken := t.TempDir(), errors.New("broken")
	agontest.Put(t, filepath.Join(parent, "index.html"), "earlier")
	for _, folder := range []string{parent, filepath.Join(parent, "new")} {
		err := SaveFolder(folder, func(draft string) error {
			agontest.Put(t, filepath.Join(draft, "index.html"), "half")
			return broken
		})
		if !errors.Is(err, broken) || !slices.Equal(agontest.Listing(t, parent), []string{"index.html"}) || agontest.Content(t, filepath.Join(parent, "index.html")) != "earlier" {
			t.Errorf("saving %s gave %v and left %q", folder, err, agontest.Listing(t, parent))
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
		agontest.Put(t, path, c.content)
		if err := notes().Ready(path, filepath.Join(folder, ".", "input")); (err == nil) != (c.refusal == "") || !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("%s: got %v, want %q", name, err, c.refusal)
		}
	}
	if err := notes().Save(filepath.Join(folder, "bot.py"), writing("new")); err == nil || agontest.Content(t, filepath.Join(folder, "bot.py")) != "print(1)" {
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
