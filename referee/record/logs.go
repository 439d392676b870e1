package record

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"unicode"

	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/referee"
)

// A logKeeper is an observer that saves, for each seat, what its bot printed with its
// timings and faults, and the exact messages that it exchanged.
type logKeeper struct {
	seats []*seatLogs
}

type seatLogs struct {
	log, messages lazyFile
	printed       int
}

// saveLogs makes a match write SEAT-NAME.log and SEAT-NAME.messages in a folder.
func saveLogs(config *referee.Config, folder string) (*logKeeper, error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, fmt.Errorf("cannot save logs: %w", err)
	}
	logs := new(logKeeper)
	for i := range config.Seats {
		stem := filepath.Join(folder, fmt.Sprintf("%d-%s", i, fileName(config.Seats[i].Name)))
		seat := new(seatLogs)
		seat.log.path, seat.messages.path = stem+".log", stem+".messages"
		seat.log.room, seat.messages.room = config.Limits.Expanded(), config.Limits.Expanded()
		config.Seats[i].Transcript = seat.transcribe
		logs.seats = append(logs.seats, seat)
	}
	config.Observers = append(config.Observers, logs)
	return logs, nil
}

func fileName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, name)
}

func (s *seatLogs) transcribe(toBot bool, message []byte) {
	direction := "<"
	if toBot {
		direction = ">"
	}
	s.messages.printf("%s %s\n", direction, text.Escaped(string(message)))
}

// Began heads each log.
func (l *logKeeper) Began(header referee.Header) {
	for i, seat := range l.seats {
		seat.log.printf("%s, seat %d of %s, seed %d\n", header.Seats[i].Name, i, header.Game, header.Seed)
	}
}

// Decided logs the prints, the time and any fault of a decision.
func (l *logKeeper) Decided(d *referee.Decision) {
	seat := l.seats[d.Seat]
	for _, line := range d.Log {
		seat.log.printf("turn %d | %s\n", d.Turn, line)
	}
	seat.printed += len(d.Log)
	outcome := "ok"
	if d.Fault != "" {
		outcome = fmt.Sprintf("%s: %s", d.Fault, d.Reason)
	}
	seat.log.printf("turn %d: %.3f ms, %s\n", d.Turn, d.Took.Seconds()*1000, outcome)
}

// Ended logs each seat's result.
func (l *logKeeper) Ended(result referee.Result) {
	for i, seat := range result.Seats {
		l.seats[i].log.printf("end: score %v, rank %d, %s, %d faults\n", seat.Score, seat.Rank, seat.Status, seat.Faults)
	}
}

// close adds what the bots of the match printed after their last decisions.
func (l *logKeeper) close(match *referee.Match) error {
	var errs []error
	for i, seat := range l.seats {
		for _, line := range match.Log(i, 0) {
			if line.Fault {
				continue
			}
			if seat.printed--; seat.printed < 0 {
				seat.log.printf("end | %s\n", line.Text)
			}
		}
		errs = append(errs, seat.log.close(), seat.messages.close())
	}
	if err := errors.Join(errs...); err != nil {
		return fmt.Errorf("cannot save logs: %w", err)
	}
	return nil
}

// A lazyFile is created by its first line, and stops at a size.
type lazyFile struct {
	path string
	room int

	mu     sync.Mutex
	file   *os.File
	buffer *bufio.Writer
	err    error
}

func (f *lazyFile) printf(format string, args ...any) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.room < 0 || f.err != nil {
		return
	}
	if f.file == nil {
		if f.file, f.err = os.Create(f.path); f.err != nil {
			return
		}
		f.buffer = bufio.NewWriterSize(f.file, 64<<10)
	}
	written, _ := fmt.Fprintf(f.buffer, format, args...) // Flush reports a failure
	if f.room -= written; f.room < 0 {
		fmt.Fprintln(f.buffer, `(the rest is dropped, as the file has reached the "expanded" limit)`)
	}
}

func (f *lazyFile) close() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.room = -1; f.file == nil {
		return f.err
	}
	return cmp.Or(f.buffer.Flush(), f.file.Close())
}
