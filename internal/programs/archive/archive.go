// Package archive unpacks bots, whoever packed them.
package archive

import (
	"archive/tar"
	"bufio"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/limits"
)

const (
	// blockSize is what each part of an entry's path counts for against the
	// limit, so that the limit also bounds the number of files and folders.
	blockSize = 4096
	repack    = "pack it again with: tar czf submission.tar.gz main.py ..."
)

// Extract unpacks a tar archive, gzipped or not, into a folder. It reads the
// archive through first, so that one which is refused writes nothing.
func Extract(archive io.ReadSeeker, folder string, bounds limits.Input) error {
	if err := walk(archive, bounds, func(*tar.Header, io.Reader) error { return nil }); err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	return walk(archive, bounds, func(header *tar.Header, content io.Reader) error {
		if err := write(root, header, content); err != nil {
			return fmt.Errorf("cannot unpack %s: %s", text.Quote(header.Name), text.Line(err.Error()))
		}
		return nil
	})
}

// walk visits the files and folders of an archive, and stops at one that is unsafe.
func walk(archive io.ReadSeeker, bounds limits.Input, visit func(*tar.Header, io.Reader) error) error {
	if _, err := archive.Seek(0, io.SeekStart); err != nil {
		return err
	}
	stream, err := unzip(archive)
	if err != nil {
		return damaged(err)
	}
	// Headers can be large too, so the stream is bounded as well as the contents.
	bounded := &io.LimitedReader{R: stream, N: int64(bounds.Expanded())}
	entries, room := tar.NewReader(bounded), int64(bounds.Expanded())
	tooBig := text.Exceeded("unpacked, the archive", "expanded", bounds.Expanded())
	for {
		header, err := entries.Next()
		switch {
		case bounded.N == 0:
			return tooBig
		case errors.Is(err, io.EOF):
			return nil
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return damaged(err)
		case header.Typeflag == tar.TypeXGlobalHeader:
			continue
		}
		if err := checkEntry(header); err != nil {
			return err
		}
		if room -= blockSize * int64(1+strings.Count(header.Name, "/")); header.Size > room {
			return tooBig
		}
		room -= max(header.Size, 0)
		if err := visit(header, entries); err != nil {
			return err
		}
	}
}

func unzip(file io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(file)
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		return gzip.NewReader(buffered)
	}
	return buffered, nil
}

func damaged(err error) error {
	return fmt.Errorf("it is not a whole tar archive (%w); %s", err, repack)
}

func checkEntry(header *tar.Header) error {
	switch {
	case !filepath.IsLocal(header.Name) || strings.Contains(header.Name, `\`):
		return fmt.Errorf("the path %s leads out of the archive; %s", text.Quote(header.Name), repack)
	case header.Typeflag != tar.TypeReg && header.Typeflag != tar.TypeDir:
		return fmt.Errorf("%s is a link or a device, and only files and folders are unpacked; %s", text.Quote(header.Name), repack)
	}
	return nil
}

func write(root *os.Root, header *tar.Header, content io.Reader) error {
	name := filepath.Clean(header.Name)
	if header.Typeflag == tar.TypeDir {
		return root.MkdirAll(name, 0o700)
	}
	if err := root.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	// Some agents run a compiled program that they carry.
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600|os.FileMode(header.Mode&0o100))
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return cmp.Or(err, file.Close())
}
