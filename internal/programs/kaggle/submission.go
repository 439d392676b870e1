package kaggle

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/agon/agon/internal/text"
)

var archiveSuffixes = [...]string{".tar.gz", ".tgz", ".tar", ".gz"}

// archiveSuffix gives "" for a path that is no archive's.
func archiveSuffix(path string) string {
	for _, suffix := range archiveSuffixes {
		if at := len(path) - len(suffix); at >= 0 && strings.EqualFold(path[at:], suffix) {
			return path[at:]
		}
	}
	return ""
}

// mainFile finds the agent in a folder: main.py as on Kaggle, else
// submission.py, else the only Python file. Failing those it looks in src, or in
// the one folder that archivers often wrap the files in.
func mainFile(folder string) (string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return "", err
	}
	var scripts, folders []string
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "."), strings.HasPrefix(name, "__"):
		case entry.IsDir():
			folders = append(folders, name)
		case strings.EqualFold(filepath.Ext(name), ".py"):
			scripts = append(scripts, name)
		}
	}
	for _, usual := range []string{"main.py", "submission.py"} {
		if name, ok := text.Find(scripts, usual); ok {
			return filepath.Join(folder, name), nil
		}
	}
	if source, ok := text.Find(folders, "src"); ok {
		if agent, err := mainFile(filepath.Join(folder, source)); err == nil {
			return agent, nil
		}
	}
	switch {
	case len(scripts) == 1:
		return filepath.Join(folder, scripts[0]), nil
	case len(scripts) == 0 && len(folders) == 1:
		return mainFile(filepath.Join(folder, folders[0]))
	}
	return "", errors.New("it holds no main.py; give the agent's file that name, or give the path of the file itself")
}

// nameOf suggests a display name for the agent at a path. It passes over names
// such as main.py, which say nothing.
func nameOf(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		name := strings.TrimSuffix(strings.TrimSuffix(filepath.Base(path), archiveSuffix(path)), ".py")
		if _, usual := text.Find([]string{"", "main", "submission", "src"}, name); !usual {
			return name
		}
	}
	return "kaggle"
}
