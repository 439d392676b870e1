package life

import (
	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/rules/life"
)

// A point is a cell of the board, with y pointing up.
type point struct{ x, y int }

func wrap(n, size int) int { return (n%size + size) % size }

func (p point) plus(dx, dy int) point { return point{wrap(p.x+dx, life.Size), wrap(p.y+dy, life.Size)} }

// A zoom is given as a span: the number of pixels across the whole board.
const (
	whole       = 0 // whatever span fits the window
	cellSpan    = life.Size
	drawingSpan = 2 * life.Size // a cell is one line of text, which a mouse can hit
	closestSpan = 4 * life.Size
)

// A camera says which part of the board is on screen.
type camera struct {
	span   int
	center point
}

// wholeSpan is the largest span that fits so many columns and lines and makes
// all patches the same size.
func wholeSpan(columns, lines int) int {
	return max(min(columns, 2*lines)/patchesAcross*patchesAcross, patchesAcross)
}

// A viewport maps cells to the pixels of an area. A pixel holds the same cells
// wherever the camera is, so that panning does not make the picture shimmer.
type viewport struct {
	area         canvas.Area
	span, fitted int
	left, bottom int // the first pixels on screen, counted from the board's corner
}

func (c camera) over(field canvas.Area) viewport {
	v := viewport{fitted: wholeSpan(field.W, field.H)}
	v.span = max(c.span, v.fitted)
	v.area = field.Center(min(field.W, v.span), min(field.H, v.span/2))
	if !v.whole() {
		// An even bottom keeps the large cells of a close zoom on whole lines.
		v.left, v.bottom = v.pixel(c.center.x)-v.area.W/2, (v.pixel(c.center.y)-v.area.H)&^1
	}
	return v
}

func (v viewport) whole() bool { return v.span == v.fitted }

func (v viewport) pixel(cell int) int { return cell * v.span / life.Size }

// cell gives the first cell in a pixel, or the one that covers it.
func (v viewport) cell(pixel int) int {
	scaled := wrap(pixel, v.span) * life.Size
	if v.span < life.Size {
		scaled += v.span - 1
	}
	return scaled / v.span
}

// cellSize is the width of a cell in pixels, at least one.
func (v viewport) cellSize() int { return max(v.span/life.Size, 1) }

// pixelSize is the width of a pixel in cells, at least one.
func (v viewport) pixelSize() int { return max(life.Size/max(v.span, 1), 1) }

// across gives a board column's first pixel from the area's left edge, and up a
// row's from its bottom. A cell that the edge cuts gives a negative one.
func (v viewport) across(x int) int { return v.offset(x, v.left) }
func (v viewport) up(y int) int     { return v.offset(y, v.bottom) }

func (v viewport) offset(cell, first int) int {
	overhang := v.cellSize() - 1
	return wrap(v.pixel(cell)-first+overhang, v.span) - overhang
}

// place gives the top left pixel of a cell.
func (v viewport) place(p point) (x, y int) {
	return v.across(p.x), 2*v.area.H - v.cellSize() - v.up(p.y)
}

// cellAt gives the cell under a pixel of the area.
func (v viewport) cellAt(x, y int) point {
	return point{v.cell(v.left + x), v.cell(v.bottom + 2*v.area.H - 1 - y)}
}

// shows reports whether a cell is on screen, a share of the width from any edge.
func (v viewport) shows(p point, margin float64) bool {
	if v.whole() {
		return true
	}
	x, y := v.place(p)
	dx, dy := int(margin*float64(v.area.W)), int(margin*float64(2*v.area.H))
	return x >= dx && x < v.area.W-dx && y >= dy && y < 2*v.area.H-dy
}

// zoomed gives the next span in or out, which is a power of two or whole.
func (v viewport) zoomed(in bool) int {
	widest := 16
	for 2*widest < 3*v.fitted {
		widest *= 2
	}
	switch {
	case in && v.whole():
		return widest
	case in:
		return min(2*v.span, closestSpan)
	case v.span/2 < widest:
		return whole
	}
	return v.span / 2
}
