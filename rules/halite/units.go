package halite

import (
	"strconv"
	"strings"
)

// An ID names a ship or shipyard. IDs rise in the order of creation.
type ID uint64

func newID(step, serial int) ID { return ID(step)<<32 | ID(serial) }

// parseID reads "12-3". Any other spelling, even "012-3", names no unit.
func parseID(written string) (ID, bool) {
	before, after, _ := strings.Cut(written, "-")
	step, stepOK := parseCount(before)
	serial, serialOK := parseCount(after)
	return newID(step, serial), stepOK && serialOK
}

func parseCount(digits string) (int, bool) {
	n, err := strconv.ParseUint(digits, 10, 32)
	return int(n), err == nil && (digits[0] != '0' || len(digits) == 1)
}

// String gives the step at which the unit appeared and its number in that
// step, as in "12-3".
func (id ID) String() string { return string(id.appendTo(nil)) }

func (id ID) appendTo(dst []byte) []byte {
	dst = append(strconv.AppendUint(dst, uint64(id>>32), 10), '-')
	return strconv.AppendUint(dst, uint64(uint32(id)), 10)
}

// A Ship is a unit that moves and mines.
type Ship struct {
	ID    ID
	Cell  int // row × size + column, with row 0 at the top
	Cargo float64

	heading Order // its move in the last turn, or Hold
}

// A Yard is a shipyard.
type Yard struct {
	ID   ID
	Cell int
}

// A Fleet is all that a seat owns. Units are in the order of creation.
type Fleet struct {
	Bank  float64
	Yards []Yard
	Ships []Ship
}

// Cargo gives the halite on board all its ships.
func (f Fleet) Cargo() float64 {
	total := 0.0
	for _, ship := range f.Ships {
		total += ship.Cargo
	}
	return total
}

// An Order tells one unit what to do.
type Order uint8

// The orders. Spawn is for shipyards, and the others for ships.
const (
	Hold Order = iota
	North
	East
	South
	West
	Convert
	Spawn
)

var orderWords = [...]string{"HOLD", "NORTH", "EAST", "SOUTH", "WEST", "CONVERT", "SPAWN"}

// String gives the order's word. On the wire, a unit holds by being left out.
func (o Order) String() string {
	if o > Spawn {
		return "Order(" + strconv.Itoa(int(o)) + ")"
	}
	return orderWords[o]
}

// Moves reports whether the order is one of the four directions.
func (o Order) Moves() bool { return o >= North && o <= West }

// From gives the cell that the order takes a ship to, on a board of that size.
func (o Order) From(cell, size int) int {
	row, column := cell/size, cell%size
	switch o {
	case North:
		row += size - 1
	case East:
		column++
	case South:
		row++
	case West:
		column += size - 1
	}
	return row%size*size + column%size
}
