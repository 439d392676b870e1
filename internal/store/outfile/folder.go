package outfile

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// SaveFolder builds files in a draft folder and then moves them into folder, in place
// of those with the same names. Others there are left alone.
func SaveFolder(folder string, build func(draft string) error) (err error) {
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
