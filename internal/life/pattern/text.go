package pattern

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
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

var positionsHeader = regexp.MustCompile(`(?i)^\W*(x\W+y|cells)\b`)

// parsePositions reads a cell on each line, as in CSV and Life 1.06, or pairs in
// brackets laid out in any way, as in the JSON of an action.
func parsePositions(content string) (Pattern, error) {
	var (
		numbers   []int
		bracketed bool
		last      int // the line of the latest number
	)
	for number, line := range lines(content) {
		if line, _, _ = strings.Cut(line, "#"); isRemark(line) {
			continue
		}
		bracketed = bracketed || strings.ContainsAny(line, "[(")
		before := len(numbers)
		if before == 0 {
			line = positionsHeader.ReplaceAllString(line, "")
		}
		var err error
		if numbers, err = appendCoordinates(numbers, line); err != nil {
			return nil, onLine(number, err)
		}
		if found := len(numbers) - before; found > 0 {
			if last = number; !bracketed && found != 2 {
				return nil, onLine(number, fmt.Errorf("a cell is two numbers, x and y, not %d", found))
			}
		}
	}
	if len(numbers)%2 != 0 {
		return nil, onLine(last, errors.New("the last cell has no y"))
	}
	var cells Pattern
	for pair := range slices.Chunk(numbers, 2) {
		cells = append(cells, [2]int(pair))
	}
	return cells, nil
}

func appendCoordinates(numbers []int, line string) ([]int, error) {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;:|"()[]{}`, r) }
	for field := range strings.FieldsFuncSeq(line, isSeparator) {
		n, err := strconv.Atoi(strings.TrimSuffix(field, ".0"))
		if err != nil || n > maxCoordinate || n < -maxCoordinate {
			return nil, fmt.Errorf("%s is no coordinate; write a cell as two whole numbers, x and y", text.Quote(field))
		}
		if numbers = append(numbers, n); len(numbers) > 2*MaxCells {
			return nil, errTooMany
		}
	}
	return numbers, nil
}
