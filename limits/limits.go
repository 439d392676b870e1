// Package limits holds the bounds on what users and bots may hand to agon.
package limits

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/rules"
)

// Input holds the bounds in force. A zero field means its default, so the zero
// value is ready to use.
type Input struct {
	line, nesting, log, file, expanded, name int
	optionsRaised                            bool
}

func or(value, fallback int) int {
	if value > 0 {
		return value
	}
	return fallback
}

// Line is the longest line from a bot, in bytes.
func (l Input) Line() int { return or(l.line, 4<<20) }

// Nesting is the deepest JSON from a bot.
func (l Input) Nesting() int { return or(l.nesting, 64) }

// Log is how many bytes of a bot's log are kept in a match.
func (l Input) Log() int { return or(l.log, 1<<20) }

// File is the largest lineup, map or pattern file, in bytes.
func (l Input) File() int { return or(l.file, 8<<20) }

// Expanded is the largest record, episode or archive once unpacked, in bytes.
func (l Input) Expanded() int { return or(l.expanded, 256<<20) }

// Name is the longest name, in characters.
func (l Input) Name() int { return or(l.name, text.NameLength) }

// Set changes one limit, written as NAME=VALUE.
func (l *Input) Set(setting string) error {
	name, value, _ := strings.Cut(strings.ToLower(setting), "=")
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	if name == "options" {
		if value != "off" && value != "on" {
			return errors.New("write options=off to lift the limits on board sizes and match lengths")
		}
		l.optionsRaised = value == "off"
		return nil
	}
	field := map[string]*int{
		"line": &l.line, "nesting": &l.nesting, "log": &l.log,
		"file": &l.file, "expanded": &l.expanded, "name": &l.name,
	}[name]
	if field == nil {
		return text.Unknown("limit", name, []string{"line", "nesting", "log", "file", "expanded", "name", "options"})
	}
	size, err := ParseSize(value)
	if err != nil {
		return fmt.Errorf("limit %s: %w", name, err)
	}
	*field = size
	return nil
}

// ParseSize reads a positive count such as 64, 512MB or 8MiB.
func ParseSize(value string) (int, error) {
	size, err := humanize.ParseBytes(value)
	if err != nil || size == 0 || size > math.MaxInt>>8 {
		return 0, fmt.Errorf("%s is not a size; write one such as 100 or 8MiB", text.Quote(value))
	}
	return int(size), nil
}

// Size writes a number of bytes as ParseSize reads it.
func Size(bytes int) string {
	if bytes < 1<<10 {
		return strconv.Itoa(bytes) + " B"
	}
	return strings.Replace(humanize.IBytes(uint64(bytes)), ".0 ", " ", 1)
}

// Exceeded is the error for something larger than the limit of that name.
func Exceeded(what, name string, bytes int) error {
	return fmt.Errorf("%s is over the limit of %s; --limit %s=SIZE raises it", what, Size(bytes), name)
}

// ReadFile reads a file that a user wrote, within the file limit.
func (l Input) ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, Unreadable(path, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(l.File())+1))
	if err != nil {
		return nil, Unreadable(path, err)
	}
	if len(data) > l.File() {
		return nil, Exceeded(text.Line(path), "file", l.File())
	}
	return data, nil
}

// Unreadable says why a file cannot be read, without the name of a system call.
func Unreadable(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot read %s: %w", text.Line(path), err)
}

// Resolver checks options within these limits and refuses paths.
func (l Input) Resolver() rules.Resolver { return rules.Resolver{Raised: l.optionsRaised} }

// ResolverIn is like Resolver, but reads paths, relative to a folder.
func (l Input) ResolverIn(folder string) rules.Resolver {
	resolver := l.Resolver()
	resolver.ReadFile = func(path string) ([]byte, error) {
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		return l.ReadFile(path)
	}
	return resolver
}
