// Package bundle finds the files that make up a bot, so that agon can tell
// its versions apart and can send them to another machine.
package bundle

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/internal/programs/process"
	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/limits"
)

const maxFiles = 10_000

// A Bundle is the files of one bot.
type Bundle struct {
	spec  seats.Spec
	named []string       // the paths in its seat that exist
	files map[string]int // the size of each, by absolute path
	size  int
	limit int
	// tooBig says that files holds only a part of the bot's folders.
	tooBig error
}

// Find gathers the files of a seat that runs a program, whose Dir is absolute. They
// are the folders of the files that its command names, and all of Dir if the bot has
// that to itself. From a folder that holds other things too,
// it takes only the files of the same type.
func Find(spec seats.Spec, bounds limits.Input) *Bundle {
	b := &Bundle{spec: spec, named: namedPaths(spec), files: map[string]int{}, limit: bounds.Expanded()}
	for _, path := range b.named {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			b.add(path, info)
		}
	}
	if spec.OwnDir {
		b.addFolder(spec.Dir, "")
	}
	for _, path := range b.named {
		_, isFile := b.files[path]
		folder := path
		if isFile {
			folder = filepath.Dir(path)
		}
		if !isShared(folder, spec.Dir) {
			b.addFolder(folder, "")
		} else if isFile && filepath.Ext(path) != "" {
			b.addFolder(folder, filepath.Ext(path))
		}
	}
	return b
}

func takesCommand(spec seats.Spec) bool { return spec.Kind == seats.Exec || spec.Kind == seats.Contest }

func locate(dir, word string) string {
	if filepath.IsAbs(word) {
		return filepath.Clean(word)
	}
	return filepath.Join(dir, word)
}

func namedPaths(spec seats.Spec) (paths []string) {
	words := []string{spec.Target}
	if takesCommand(spec) {
		command, _ := process.Split(spec.Target) // it was checked when the seat was read
		words = command.Args
	}
	for i, word := range slices.Backward(words) {
		if i == 0 && takesCommand(spec) && (filepath.Base(word) == word || filepath.IsAbs(word) && len(paths) > 0) {
			break // an interpreter, which each machine has for itself
		}
		path := locate(spec.Dir, word)
		if info, err := os.Stat(path); err == nil && word != "" && (info.IsDir() || info.Mode().IsRegular()) {
			paths = append(paths, path)
		}
	}
	return paths
}

// isShared reports whether a folder holds much besides one bot.
func isShared(folder, workingDir string) bool {
	home, _ := os.UserHomeDir() // without one, there is one folder less to avoid
	return within(folder, workingDir) || within(folder, home) || within(folder, os.TempDir()) ||
		slices.Contains(filepath.SplitList(os.Getenv("PATH")), folder)
}

func within(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// addFolder adds a whole folder, or just its own files of one type. It follows no
// link inside, since an entry's link could point at any file of the organiser's.
func (b *Bundle) addFolder(folder, onlyType string) {
	// What cannot be read here, the bot cannot read either.
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return nil //nolint:nilerr // see above
		case entry.IsDir() && (onlyType != "" || isLitter(entry.Name())):
			return fs.SkipDir
		case !entry.Type().IsRegular() || isLitter(entry.Name()) || !strings.HasSuffix(name, onlyType):
			return nil
		}
		if len(b.files) >= maxFiles {
			b.tooBig = fmt.Errorf("its folder %s has over %d files; give the bot a folder of its own", text.Line(folder), maxFiles)
			return fs.SkipAll
		}
		info, err := entry.Info()
		if err == nil && !b.add(filepath.Join(folder, filepath.FromSlash(name)), info) {
			return fs.SkipAll
		}
		return nil
	})
}

func (b *Bundle) add(path string, info fs.FileInfo) (fits bool) {
	if _, known := b.files[path]; known {
		return true
	}
	if b.size+int(info.Size()) > b.limit {
		b.tooBig = text.Exceeded("its folder "+text.Line(filepath.Dir(path)), "expanded", b.limit)
		return false
	}
	b.files[path], b.size = int(info.Size()), b.size+int(info.Size())
	return true
}

func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") || name == "__pycache__" || strings.HasSuffix(name, ".log") || strings.HasPrefix(name, store.FileName)
}

// Digests gives a digest of each file by its path. A bot with no file at all has none.
func (b *Bundle) Digests() map[string]string {
	digests := make(map[string]string, len(b.files))
	for path := range b.files {
		digests[path] = Digest(path)
	}
	return digests
}

// Digest gives a short digest of a file, or "" if it cannot be read.
func Digest(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	sum := sha256.New()
	info, err := file.Stat()
	if err == nil {
		_, err = io.CopyN(sum, file, info.Size()) // some of the system's files never end
	}
	if err != nil {
		return ""
	}
	return hex.EncodeToString(sum.Sum(nil)[:12])
}
