package agontest

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
)

var built sync.Map

// Binary gives the path of agon, built from this checkout, with the race detector
// if the test has it.
func Binary(t testing.TB) string { return Build(t, ".") }

// Build is Binary for any main package, by its path from the root of the checkout.
func Build(t testing.TB, main string) string {
	t.Helper()
	root := Root(t)
	once, _ := built.LoadOrStore(main, sync.OnceValues(func() (string, error) { return build(root, main) }))
	path, err := once.(func() (string, error))()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// build keeps one binary for each checkout, so that only the first package's
// tests pay for linking. Each builds on a link of its own, since `go build`
// must not rewrite a file that another package's tests are running.
func build(root, main string) (string, error) {
	if err := dependOnSources(root); err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	folder := filepath.Join(cache, "agon-test", fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, root, main, raceDetector))))
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	suffix := ""
	if runtime.GOOS == "windows" {
		suffix = ".exe"
	}
	path, own := filepath.Join(folder, "agon"+suffix), filepath.Join(folder, strconv.Itoa(os.Getpid())+suffix)
	defer os.Remove(own)
	_ = os.Link(path, own) // without it, the build starts afresh
	command := exec.Command("go", "build", fmt.Sprint("-race=", raceDetector), "-o", own, main)
	command.Dir = root
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building agon: %w\n%s", err, output)
	}
	return path, os.Rename(own, path)
}

// dependOnSources lists every folder of the checkout. The test cache sees only what
// the test itself opens, not what `go build` does, and for a folder it notes the size
// and time of each file.
func dependOnSources(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	})
}
