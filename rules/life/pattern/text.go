package pattern

import (
	"fmt"
	"iter"
	"strings"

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
