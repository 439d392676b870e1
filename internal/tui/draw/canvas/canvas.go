// Package canvas is the drawing surface of every board: a grid of terminal
// cells, each holding two square pixels, with text laid over them.
//
//	area := c.Reset(theme, width, height) // c is kept between frames
//	area.Set(x, y, colour)                // pixels: width by 2*height
//	area.Text(x, y, "hello", style)       // cells: width by height
//	return c.String()
//
// All drawing is clipped, so no position or size is out of range.
package canvas

import "github.com/agon/agon/tui/board"

// A Style says how text looks. Without a Bg, text lies on the pixels beneath it.
type Style struct {
	Fg, Bg board.Color
	Attr   Attr
}

// Attr is a set of text attributes. They show under NO_COLOR too.
type Attr uint8

// The attributes.
const (
	Bold Attr = 1 << iota
	Dim
	Underline
	Reverse
)

// Fg gives the style of plain text in a colour.
func Fg(c board.Color) Style { return Style{Fg: c} }

// Strong gives the style of bold text in a colour.
func Strong(c board.Color) Style { return Style{Fg: c, Attr: Bold} }

// Values of cell.char that are no character.
const (
	noText    rune = 0
	rightHalf rune = -1 // covered by the wide character on its left
	// Values from firstCluster down index Canvas.clusters.
	firstCluster rune = -2
)

type cell struct {
	pixels [2]board.Color // top, bottom
	char   rune
	style  Style
}

// A Canvas holds one picture. The zero value is ready for Reset, and reusing
// one saves every allocation but that of the final string.
type Canvas struct {
	theme         *board.Theme
	width, height int
	cells         []cell
	clusters      []string // characters of several code points
	out           []byte
}

// Reset clears the canvas, sizes it in cells, and returns the whole of it.
func (c *Canvas) Reset(theme *board.Theme, width, height int) Area {
	c.theme, c.width, c.height = theme, max(width, 0), max(height, 0)
	if size := c.width * c.height; size > cap(c.cells) {
		c.cells = make([]cell, size)
	} else {
		c.cells = c.cells[:size]
		clear(c.cells)
	}
	c.clusters = c.clusters[:0]
	return Area{canvas: c, W: c.width, H: c.height}
}

// Render draws on a new canvas and returns it as a string.
func Render(theme *board.Theme, width, height int, draw func(Area)) string {
	var c Canvas
	draw(c.Reset(theme, width, height))
	return c.String()
}
