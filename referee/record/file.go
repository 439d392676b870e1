package record

import (
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

const (
	flushEvery = 100 * time.Millisecond
	// backlogLimit is how far the disk may fall behind before the match waits
	// for it, which beats losing part of the record.
	backlogLimit = 4 << 20
)

// A File is a Writer that saves in the background, a few times a second, so
// that a killed match leaves a record that replays up to the cut.
type File struct {
	*Writer
	spool *spool
}

// Create starts a record at path, gzipped if the name ends in .gz. A file that
// is already there is untouched until the match begins.
func Create(path string) (*File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, fmt.Errorf("cannot write the record: %w", err)
	}
	_, err := os.Lstat(path)
	s := &spool{isNew: err != nil, closing: make(chan struct{}), closed: make(chan struct{})}
	if s.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
		return nil, fmt.Errorf("cannot write the record: %w", err)
	}
	if strings.EqualFold(filepath.Ext(path), ".gz") {
		s.zip = gzip.NewWriter(s.file)
	}
	go s.run()
	return &File{NewWriter(s), s}, nil
}

// Close saves what is left and reports any failure since Create.
func (f *File) Close() error {
	if err := cmp.Or(f.spool.close(), f.Err()); err != nil {
		return fmt.Errorf("cannot write the record: %w", err)
	}
	return nil
}

type spool struct {
	isNew           bool
	closing, closed chan struct{}

	mu      sync.Mutex
	backlog []byte

	diskMu sync.Mutex
	file   *os.File
	zip    *gzip.Writer
	spare  []byte
	begun  bool
	err    error
}

func (s *spool) Write(line []byte) (int, error) {
	s.mu.Lock()
	s.backlog = append(s.backlog, line...)
	full := len(s.backlog) > backlogLimit
	s.mu.Unlock()
	if full {
		s.save()
	}
	return len(line), nil
}

func (s *spool) run() {
	defer close(s.closed)
	tick := time.NewTicker(flushEvery)
	defer tick.Stop()
	for {
		select {
		case <-tick.C:
			s.save()
		case <-s.closing:
			s.save()
			return
		}
	}
}

func (s *spool) save() {
	s.diskMu.Lock()
	defer s.diskMu.Unlock()
	s.mu.Lock()
	s.spare, s.backlog = s.backlog, s.spare[:0]
	s.mu.Unlock()
	if len(s.spare) == 0 || s.err != nil {
		return
	}
	if !s.begun {
		s.begun = true
		// A pipe or a device cannot be emptied, and need not be.
		if info, err := s.file.Stat(); err == nil && info.Mode().IsRegular() {
			s.err = s.file.Truncate(0)
		}
	}
	var out io.Writer = s.file
	if s.zip != nil {
		out = s.zip
	}
	_, err := out.Write(s.spare)
	if s.zip != nil {
		err = cmp.Or(err, s.zip.Flush())
	}
	s.err = cmp.Or(s.err, err)
}

func (s *spool) close() error {
	close(s.closing)
	<-s.closed
	if s.begun && s.zip != nil {
		s.err = cmp.Or(s.err, s.zip.Close())
	}
	s.err = cmp.Or(s.err, s.file.Close())
	if !s.begun && s.isNew {
		return os.Remove(s.file.Name())
	}
	return s.err
}
