package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/agon/agon/internal/text"
)

var ruleField = regexp.MustCompile(`(?i)rule\s*=\s*([^\s,:]+)`)

func checkHeader(line string) error {
	conway := []string{"b3/s23", "s23/b3", "b3s23", "23/3", "life"}
	if rule := ruleField.FindStringSubmatch(line); rule != nil && !slices.Contains(conway, strings.ToLower(rule[1])) {
		return fmt.Errorf("the pattern is for the rule %s; this game plays B3/S23", text.Quote(rule[1]))
	}
	return nil
}

// A runReader follows run-length text, whose counts may span lines.
type runReader struct {
	cells       Pattern
	x, y, count int
	counted     bool
}

func parseRLE(content string) (Pattern, error) {
	var (
		reader runReader
		last   int // the latest line that was read
	)
	for number, line := range lines(content) {
		if line == "" || line[0] == '#' || line[0] == '!' && last == 0 {
			continue
		}
		runs, _, ended := strings.Cut(line, "!")
		var err error
		if last == 0 && strings.Contains(runs, "=") {
			err = checkHeader(runs)
		} else {
			err = reader.read(runs)
		}
		if err != nil {
			return nil, onLine(number, err)
		}
		if last = number; ended {
			return reader.cells, nil
		}
	}
	return nil, onLine(last, errors.New("the pattern does not end in !; the file may be cut off"))
}

func (r *runReader) read(runs string) error {
	for _, char := range runs {
		var err error
		switch tag := unicode.ToLower(char); {
		case '0' <= char && char <= '9':
			r.count, r.counted = 10*r.count+int(char-'0'), true
		case tag == 'b' || tag == 'o' || tag == '$':
			err = r.run(tag)
		case unicode.IsLetter(char) || char == '.':
			// These are cells of other automata, so skipping one would shift the rest.
			err = fmt.Errorf("%s is no cell of Life; RLE has b for dead, o for live and $ for a new row", text.Quote(string(char)))
		}
		if err != nil {
			return err
		}
		if max(r.count, r.x, r.y) > maxCoordinate {
			return fmt.Errorf("a run reaches past %d cells", maxCoordinate)
		}
	}
	return nil
}

func (r *runReader) run(tag rune) error {
	count := 1
	if r.counted {
		count, r.count, r.counted = r.count, 0, false
	}
	if tag == '$' {
		r.x, r.y = 0, r.y+count
		return nil
	}
	for i := 0; i < count && tag == 'o'; i++ {
		if err := r.cells.add(r.x+i, r.y); err != nil {
			return err
		}
	}
	r.x += count
	return nil
}
