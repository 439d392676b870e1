// Package outfile writes the files that a command was asked for. It replaces one only
// by another of its kind, and only once that is whole.
package outfile

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/internal/text"
)

const headSize = 8 << 10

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

// A Kind is a kind of file that agon writes.
type Kind struct {
	Name string // such as "a record"
	// Start matches the first few kilobytes of such a file, unzipped.
	Start *regexp.Regexp
}

// Check refuses a path that holds anything but a file of this kind, or that is one of
// the command's inputs under any name.
func (k Kind) Check(path string, inputs ...string) error {
	earlier, _ := os.Stat(path)
	isEarlier := func(input string) bool {
		info, err := os.Stat(input)
		return err == nil && os.SameFile(info, earlier)
	}
	var cause string
	switch {
	case earlier != nil && earlier.IsDir() || os.IsPathSeparator(path[len(path)-1]):
		cause = "it is a folder; name a file"
	case strings.HasPrefix(text.Fold(filepath.Base(path)), store.FileName):
		cause = "that name is the store's; name another file"
	case earlier == nil || !earlier.Mode().IsRegular():
		return nil
	case slices.ContainsFunc(inputs, isEarlier):
		cause = "it would replace what this command reads; name another file"
	case earlier.Mode().Perm()&0o222 == 0:
		cause = "it is read-only"
	case earlier.Size() > 0 && !k.Start.Match(head(path)):
		cause = "it is not " + k.Name + ", and would be lost; name another file, or remove this one"
	default:
		return nil
	}
	return &PlaceError{path, errors.New(cause)}
}

// Ready is Check for a file that is written later, and also tries its folder.
func (k Kind) Ready(path string, inputs ...string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil
	}
	if err := k.Check(path, inputs...); err != nil {
		return err
	}
	return ReadyFolder(filepath.Dir(path))
}

// ReadyFolder makes a folder, and tries whether files can be written in it.
func ReadyFolder(folder string) error {
	draft := draftIn(folder)
	if err := cmp.Or(os.MkdirAll(folder, 0o777), os.Mkdir(draft, 0o700), os.Remove(draft)); err != nil {
		return &PlaceError{folder, err}
	}
	return nil
}

// head gives nothing of a file that cannot be read.
func head(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, headSize))
	if zip, err := gzip.NewReader(bytes.NewReader(start)); err == nil {
		start, _ = io.ReadAll(io.LimitReader(zip, headSize))
	}
	return start
}

// Save writes a file beside its place and then moves it there, so that a failure
// leaves whatever was there before.
func (k Kind) Save(path string, write func(io.Writer) error) error {
	if err := k.Check(path); err != nil {
		return err
	}
	earlier, _ := os.Stat(path)
	if earlier != nil && !earlier.Mode().IsRegular() {
		return writeFile(path, 0, write) // a pipe or a device cannot be replaced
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
	if err := Create(draft, write); err != nil {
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

// Create writes a file that is not there yet.
func Create(path string, write func(io.Writer) error) error {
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
