// Package hex holds what Gopher and Dodo share: the hexagonal board, moves and
// their notation, and the Position that both games show to seats and screens.
package hex

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
)

// MaxSize is the most cells that a side of the board can have.
const MaxSize = 16

// A Cell is a place on the board, written [q,r] in JSON. The centre is [0,0].
// These are not the common axial coordinates: [1,1] touches the centre, and
// [1,-1] does not.
type Cell struct{ Q, R int8 }

// Directions gives the steps to a cell's six neighbours, in sorted order. Blue
// moves by the first three in Dodo, and Red by the last three.
func Directions() [6]Cell {
	return [6]Cell{{-1, -1}, {-1, 0}, {0, -1}, {0, 1}, {1, 0}, {1, 1}}
}

// Cells lists a board's cells, sorted by Q and then R.
func Cells(size int) []Cell {
	cells := make([]Cell, 0, 3*size*(size-1)+1)
	for q := 1 - size; q < size; q++ {
		for r := max(0, q) + 1 - size; r < min(0, q)+size; r++ {
			cells = append(cells, Cell{int8(q), int8(r)})
		}
	}
	return cells
}

// Add gives the cell that lies a step away.
func (c Cell) Add(step Cell) Cell { return Cell{c.Q + step.Q, c.R + step.R} }

// Sub gives the step that leads from another cell to c.
func (c Cell) Sub(from Cell) Cell { return Cell{c.Q - from.Q, c.R - from.R} }

// Ring gives the number of steps from the centre.
func (c Cell) Ring() int {
	q, r := int(c.Q), int(c.R)
	return max(q, -q, r, -r, q-r, r-q)
}

// On reports whether a board of the given size has the cell.
func (c Cell) On(size int) bool { return c.Ring() < size }

// Compare orders cells by Q and then R.
func (c Cell) Compare(other Cell) int {
	return (int(c.Q)-int(other.Q))<<9 + int(c.R) - int(other.R)
}

// String gives "q,r".
func (c Cell) String() string { return string(c.appendText(nil)) }

func (c Cell) appendText(b []byte) []byte {
	b = append(strconv.AppendInt(b, int64(c.Q), 10), ',')
	return strconv.AppendInt(b, int64(c.R), 10)
}

func (c Cell) appendJSON(b []byte) []byte { return append(c.appendText(append(b, '[')), ']') }

// MarshalJSON gives [q,r].
func (c Cell) MarshalJSON() ([]byte, error) { return c.appendJSON(nil), nil }

// UnmarshalJSON reads [q,r].
func (c *Cell) UnmarshalJSON(data []byte) error {
	var pair []*float64
	if json.Unmarshal(data, &pair) != nil || len(pair) != 2 || pair[0] == nil || pair[1] == nil {
		return errNotCell
	}
	cell, err := cellAt(*pair[0], *pair[1])
	if err == nil {
		*c = cell
	}
	return err
}

var errNotCell = errors.New("a cell is two whole numbers, such as [0,-1]")

func cellAt(q, r float64) (Cell, error) {
	if q != math.Trunc(q) || r != math.Trunc(r) {
		return Cell{}, errNotCell
	}
	if max(q, -q, r, -r) > math.MaxInt8 {
		return Cell{}, fmt.Errorf("cell [%g,%g] is off the board", q, r)
	}
	return Cell{int8(q), int8(r)}, nil
}
