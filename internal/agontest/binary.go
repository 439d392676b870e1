package agontest

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"testing"
)

var built struct {
	once sync.Once
	path string
	err  error
}

// Binary gives the path of agon, built from this checkout.
func Binary(t testing.TB) string {
	t.Helper()
	root := Root(t)
	built.once.Do(func() { built.path, built.err = build(root) })
	if built.err != nil {
		t.Fatal(built.err)
	}
	return built.path
}

// build keeps one binary for each checkout, so that only the first package's
// tests pay for linking. Each builds on a link of its own, since `go build`
// must not rewrite a file that another package's tests are running.
func build(root string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	folder := filepath.Join(cache, "agon-test", fmt.Sprintf("%.6x", sha256.Sum256([]byte(root))))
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
	command := exec.Command("go", "build", "-o", own, ".")
	command.Dir = root
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building agon: %w\n%s", err, output)
	}
	return path, os.Rename(own, path)
}
