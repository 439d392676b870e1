package store

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
)

// FileName is the store's name within its folder.
const FileName = "agon.db"

// A Home is agon's data folder. Its store is opened when it is first needed, so that
// the app starts at once, and plays even where there can be no store.
type Home struct {
	// Path is "" for AGON_HOME, or else the user's data folder.
	Path string

	mu    sync.Mutex
	store *Store
}

// Folder gives a path within the folder. It need not exist yet.
func (h *Home) Folder(within ...string) (string, error) {
	home := cmp.Or(h.Path, os.Getenv("AGON_HOME"))
	if home == "" {
		data, err := dataFolder()
		if err != nil {
			return "", fmt.Errorf("cannot find a folder for agon's data (%w); set AGON_HOME to one", err)
		}
		home = filepath.Join(data, "agon")
	}
	return filepath.Join(home, filepath.Join(within...)), nil
}

// Store gives the folder's store, which stays open until Close.
func (h *Home) Store(ctx context.Context) (*Store, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	folder, err := h.Folder()
	if err == nil && h.store == nil {
		h.store, err = Open(ctx, folder)
	}
	return h.store, err
}

// Close closes the store, if it was opened.
func (h *Home) Close() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.store == nil {
		return nil
	}
	return h.store.Close()
}

func dataFolder() (string, error) {
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%, which does not roam
	case "darwin":
		return os.UserConfigDir() // ~/Library/Application Support
	}
	if data := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(data) {
		return data, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
