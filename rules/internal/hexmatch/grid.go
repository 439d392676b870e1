package hexmatch

import "github.com/agon/agon/rules/hex"

const (
	rowLength = 2 * hex.MaxSize
	// Slots is the length of an array that holds the largest board and its rim.
	Slots = rowLength*(rowLength+1) + 1
)

// Slot numbers the cells of a board, and their neighbours, in sorted order.
func Slot(c hex.Cell) int { return (int(c.Q)+hex.MaxSize)*rowLength + int(c.R) + hex.MaxSize }

// CellAt is the inverse of Slot.
func CellAt(slot int) hex.Cell {
	return hex.Cell{Q: int8(uint(slot)/rowLength) - hex.MaxSize, R: int8(uint(slot)%rowLength) - hex.MaxSize}
}

// A Content is what a slot holds.
type Content uint8

// The contents other than a stone.
const (
	OffBoard Content = iota
	Empty
)

// Stone gives the content of a cell that a seat holds.
func Stone(seat int) Content { return Empty + 1 + Content(seat) }

// A Grid gives the content of each slot.
type Grid [Slots]Content

// Lay marks the cells of a board as empty.
func (g *Grid) Lay(size int) {
	for _, cell := range hex.Cells(size) {
		g[Slot(cell)] = Empty
	}
}
