package export

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A PlaceError says that the output cannot go where it was sent.
type PlaceError struct {
	Path  string
	Cause error
}

func (e *PlaceError) Error() string {
	cause := e.Cause
	if named, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = named.Err // its path may be that of a draft
	}
	return fmt.Sprintf("cannot write %s: %v", e.Path, cause)
}

func (e *PlaceError) Unwrap() error { return e.Cause }

// Save writes a file beside its place and then moves it there, so that a failure
// leaves whatever was there before.
func Save(path string, write func(io.Writer) error) error {
	earlier, _ := os.Stat(path)
	switch {
	case earlier != nil && earlier.IsDir() || os.IsPathSeparator(path[len(path)-1]):
		return &PlaceError{path, errors.New("it is a folder; name a file")}
	case earlier != nil && !earlier.Mode().IsRegular():
		return writeFile(path, 0, write) // a pipe or a device cannot be replaced
	case earlier != nil && earlier.Mode().Perm()&0o222 == 0:
		return &PlaceError{path, errors.New("it is read-only")}
	}
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return &PlaceError{path, err}
	}
	draft := draftIn(filepath.Dir(target))
	defer os.Remove(draft)
	if err := createFile(draft, write); err != nil {
		if misplaced, ok := errors.AsType[*PlaceError](err); ok {
			misplaced.Path = path
		}
		return err
	}
	if earlier != nil {
		_ = os.Chmod(draft, earlier.Mode().Perm()) // some file systems have no modes
	}
	return os.Rename(draft, target)
}

func draftIn(folder string) string { return filepath.Join(folder, ".agon-"+rand.Text()) }

func createFile(path string, write func(io.Writer) error) error {
	return writeFile(path, os.O_CREATE|os.O_EXCL, write)
}

func writeFile(path string, flags int, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|flags, 0o666)
	if err != nil {
		return &PlaceError{path, err}
	}
	buffer := bufio.NewWriter(file)
	return cmp.Or(write(buffer), buffer.Flush(), file.Close())
}

// saveFolder builds files in a draft folder and then moves them into folder, in place
// of those with the same names. Others there are left alone.
func saveFolder(folder string, build func(draft string) error) (err error) {
	if _, missing := os.Stat(folder); missing != nil {
		defer func() {
			if err != nil {
				_ = os.Remove(folder)
			}
		}()
	}
	draft := draftIn(folder)
	fresh, stale := filepath.Join(draft, "new"), filepath.Join(draft, "old")
	defer os.RemoveAll(draft)
	if err := cmp.Or(os.MkdirAll(fresh, 0o777), os.MkdirAll(stale, 0o777)); err != nil {
		return &PlaceError{folder, err}
	}
	if err := build(fresh); err != nil {
		return err
	}
	entries, err := os.ReadDir(fresh)
	if err != nil {
		return err
	}
	return swapIn(entries, fresh, folder, stale)
}

// swapIn moves entries from fresh to folder and those they replace to stale. If it
// fails, it moves everything back.
func swapIn(entries []os.DirEntry, fresh, folder, stale string) error {
	if len(entries) == 0 {
		return nil
	}
	name := entries[0].Name()
	from, to, aside := filepath.Join(fresh, name), filepath.Join(folder, name), filepath.Join(stale, name)
	if err := os.Rename(to, aside); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	err := os.Rename(from, to)
	if err == nil {
		err = swapIn(entries[1:], fresh, folder, stale)
	}
	if err != nil {
		_ = os.Rename(to, from)
		_ = os.Rename(aside, to)
	}
	return err
}
