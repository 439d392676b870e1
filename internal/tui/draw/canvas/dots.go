package canvas

import "github.com/agon/agon/tui/board"

// A cell holds this many braille dots, for lines that are finer than pixels.
const (
	DotsAcross = 2
	DotsDown   = 4
)

// Dot adds a braille dot, which is text and lies over the pixels. The dots of
// one cell all take the colour of the latest.
func (a Area) Dot(x, y int, c board.Color) {
	const blank, full = '⠀', '⣿'
	column, row := x/DotsAcross, y/DotsDown
	if x < 0 || y < 0 || !a.has(column, row) {
		return
	}
	char := a.canvas.cells[a.index(column, row)].char
	if char < blank || char > full {
		char = blank
	}
	bits := [DotsDown][DotsAcross]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}
	a.Put(column, row, char|bits[y%DotsDown][x%DotsAcross], Fg(c))
}
