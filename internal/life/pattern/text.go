package pattern

import (
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/agon/agon/internal/text"
)

// lines gives each line's number and its text, trimmed.
func lines(content string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(content) {
			if number++; !yield(number, strings.TrimSpace(line)) {
				return
			}
		}
	}
}

// isRemark reports whether a line is blank or a comment.
func isRemark(line string) bool { return line == "" || line[0] == '#' || line[0] == '!' }

func onLine(number int, err error) error { return fmt.Errorf("line %d: %w", number, err) }

// parseCells reads the plaintext format, where a blank line between rows is an
// empty row.
func parseCells(content string) (Pattern, error) {
	var cells Pattern
	y := 0
	for number, line := range lines(content) {
		if isRemark(line) && (line != "" || y == 0) {
			continue
		}
		for x, char := range line {
			var err error
			if strings.ContainsRune("Oo*", char) {
				err = cells.add(x, y)
			} else if char != '.' {
				err = fmt.Errorf("%s in column %d is no cell; write O for a live one and . for a dead one", text.Quote(string(char)), x+1)
			}
			if err != nil {
				return nil, onLine(number, err)
			}
		}
		y++
	}
	return cells, nil
}

var positionsHeader = regexp.MustCompile(`(?i)^\W*(x\W+y|cells)\W*`)

// parsePositions reads pairs of numbers, set off by any punctuation. That covers
// CSV, Life 1.06 and the JSON of an action.
func parsePositions(content string) (Pattern, error) {
	var (
		cells   Pattern
		pair    []int
		started int // the line on which the pair began
	)
	// Only brackets let a pair run on to the next line, as in indented JSON.
	bracketed := strings.Contains(content, "[")
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;:"()[]{}`, r) }
	for number, line := range lines(content) {
		if line, _, _ = strings.Cut(line, "#"); isRemark(line) {
			continue
		}
		if header := positionsHeader.FindStringSubmatchIndex(line); header != nil && len(cells) == 0 {
			line = line[header[3]:]
		}
		for field := range strings.FieldsFuncSeq(line, isSeparator) {
			n, err := strconv.Atoi(strings.TrimSuffix(field, ".0"))
			if err != nil || n > maxCoordinate || n < -maxCoordinate {
				return nil, onLine(number, fmt.Errorf("%s is no coordinate; write a cell as two whole numbers, x and y", text.Quote(field)))
			}
			if pair, started = append(pair, n), number; len(pair) < 2 {
				continue
			}
			if err := cells.add(pair[0], pair[1]); err != nil {
				return nil, onLine(number, err)
			}
			pair = pair[:0]
		}
		if len(pair) > 0 && !bracketed {
			break
		}
	}
	if len(pair) > 0 {
		return nil, onLine(started, fmt.Errorf("x = %d has no y; write a cell as two whole numbers", pair[0]))
	}
	return cells, nil
}
