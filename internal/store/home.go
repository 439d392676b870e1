package store

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// FileName is the store's name within its folder.
const FileName = "agon.db"

// Home gives the folder for agon's data: AGON_HOME, or else the user's data
// folder. It need not exist yet.
func Home() (string, error) {
	if home := os.Getenv("AGON_HOME"); home != "" {
		return home, nil
	}
	data, err := dataFolder()
	if err != nil {
		return "", fmt.Errorf("cannot find a folder for agon's data (%w); set AGON_HOME to one", err)
	}
	return filepath.Join(data, "agon"), nil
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
