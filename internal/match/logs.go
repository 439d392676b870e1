package match

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"unicode"

	"github.com/agon/agon/internal/store/outfile"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/referee"
)

// A logKeeper is an observer that saves, for each seat, what its bot printed with its
// timings and faults, and the exact messages that it exchanged.
type logKeeper struct {
	seats []*seatLogs
}

type seatLogs struct {
	stem          string
	log, messages spool
	printed       int
}

func keepLogs(config *referee.Config) *logKeeper {
	logs := new(logKeeper)
	for i := range config.Seats {
		seat := &seatLogs{stem: fmt.Sprintf("%d-%s", i, fileName(config.Seats[i].Name))}
		seat.log.room, seat.messages.room = config.Limits.Expanded(), config.Limits.Expanded()
		config.Seats[i].Transcript = seat.transcribe
		logs.seats = append(logs.seats, seat)
	}
	config.Observers = append(config.Observers, logs)
	return logs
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

// save writes SEAT-NAME.log and SEAT-NAME.messages in a folder. It first adds what the
// bots printed after their last decisions.
func (l *logKeeper) save(folder string, match *referee.Match) error {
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
		stem := filepath.Join(folder, seat.stem)
		errs = append(errs, seat.log.copyTo(stem+".log"), seat.messages.copyTo(stem+".messages"))
	}
	if err := errors.Join(errs...); err != nil {
		return fmt.Errorf("cannot save logs: %w", err)
	}
	return nil
}

// close may be called on nil.
func (l *logKeeper) close() {
	for i := 0; l != nil && i < len(l.seats); i++ {
		l.seats[i].log.close()
		l.seats[i].messages.close()
	}
}

// A spool holds lines up to a size, in a file that has no name where the system allows.
type spool struct {
	room int

	mu     sync.Mutex
	file   *os.File
	buffer *bufio.Writer
	err    error
}

func (f *spool) printf(format string, args ...any) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.room < 0 || f.err != nil {
		return
	}
	if f.file == nil {
		if f.file, f.err = os.CreateTemp("", "agon-log-"); f.err != nil {
			return
		}
		_ = os.Remove(f.file.Name()) // or else close does it
		f.buffer = bufio.NewWriterSize(f.file, 64<<10)
	}
	written, _ := fmt.Fprintf(f.buffer, format, args...) // Flush reports a failure
	if f.room -= written; f.room < 0 {
		fmt.Fprintln(f.buffer, `(the rest is dropped, as the file has reached the "expanded" limit)`)
	}
}

func (f *spool) copyTo(path string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.file == nil {
		return f.err
	}
	return outfile.Create(path, func(out io.Writer) error {
		flushed := f.buffer.Flush()
		_, err := io.Copy(out, io.NewSectionReader(f.file, 0, math.MaxInt64))
		return cmp.Or(flushed, err)
	})
}

func (f *spool) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.room = -1; f.file != nil {
		_, _ = f.file.Close(), os.Remove(f.file.Name())
	}
}
