package canvas

import "github.com/agon/agon/tui/board"

// An Area is a rectangle of a canvas, with its own origin at its top left
// corner. Its fields are read-only. The zero value is empty.
type Area struct {
	canvas *Canvas
	X, Y   int // where it lies on the canvas, in cells
	W, H   int // its size in cells
}

// Theme gives the theme that the canvas was reset with.
func (a Area) Theme() *board.Theme { return a.canvas.theme }

// Empty reports whether the area has no cell.
func (a Area) Empty() bool { return a.W == 0 || a.H == 0 }

// Sub gives the part of a rectangle that lies within the area.
func (a Area) Sub(x, y, width, height int) Area {
	left, top := min(max(x, 0), a.W), min(max(y, 0), a.H)
	right, bottom := min(max(x+width, left), a.W), min(max(y+height, top), a.H)
	return Area{a.canvas, a.X + left, a.Y + top, right - left, bottom - top}
}

// Inset leaves a margin of dx cells left and right, and dy above and below.
func (a Area) Inset(dx, dy int) Area { return a.Sub(dx, dy, a.W-2*dx, a.H-2*dy) }

// Row gives one line of the area.
func (a Area) Row(y int) Area { return a.Sub(0, y, a.W, 1) }

// Center gives a rectangle in the middle of the area.
func (a Area) Center(width, height int) Area {
	return a.Sub((a.W-width)/2, (a.H-height)/2, width, height)
}

// SplitX cuts the area before column x.
func (a Area) SplitX(x int) (left, right Area) {
	left = a.Sub(0, 0, x, a.H)
	return left, a.Sub(left.W, 0, a.W, a.H)
}

// SplitY cuts the area above row y.
func (a Area) SplitY(y int) (top, bottom Area) {
	top = a.Sub(0, 0, a.W, y)
	return top, a.Sub(0, top.H, a.W, a.H)
}

// Locate turns a cell of the canvas, such as a mouse position, into a cell of
// the area, and reports whether it is inside.
func (a Area) Locate(canvasX, canvasY int) (x, y int, inside bool) {
	x, y = canvasX-a.X, canvasY-a.Y
	return x, y, a.has(x, y)
}

// Covers reports whether a cell of the canvas is inside the area.
func (a Area) Covers(canvasX, canvasY int) bool { return a.has(canvasX-a.X, canvasY-a.Y) }

func (a Area) has(x, y int) bool { return uint(x) < uint(a.W) && uint(y) < uint(a.H) }

func (a Area) index(x, y int) int { return (a.Y+y)*a.canvas.width + a.X + x }

// Clear removes the area's text and pixels.
func (a Area) Clear() {
	for y := range a.H {
		for x := range a.W {
			at := a.index(x, y)
			a.canvas.vacate(at)
			a.canvas.cells[at] = cell{}
		}
	}
}

// Set colours a pixel. There are W by 2*H of them, with y growing downwards.
func (a Area) Set(x, y int, c board.Color) {
	if a.has(x, y>>1) {
		a.canvas.cells[a.index(x, y>>1)].pixels[y&1] = c
	}
}

// At gives a pixel's colour.
func (a Area) At(x, y int) board.Color {
	if !a.has(x, y>>1) {
		return board.None
	}
	return a.canvas.cells[a.index(x, y>>1)].pixels[y&1]
}

// Blend mixes a share of a colour, from 0 to 1, into a pixel.
func (a Area) Blend(x, y int, c board.Color, share float64) {
	if !a.has(x, y>>1) {
		return
	}
	under := a.At(x, y)
	if under == board.None {
		under = a.Theme().Background
	}
	a.Set(x, y, under.Mix(c, share))
}

// Fill colours every pixel.
func (a Area) Fill(c board.Color) { a.Rect(0, 0, a.W, 2*a.H, c) }

// Rect colours a rectangle of pixels.
func (a Area) Rect(x, y, width, height int, c board.Color) {
	for py := max(y, 0); py < min(y+height, 2*a.H); py++ {
		for px := max(x, 0); px < min(x+width, a.W); px++ {
			a.Set(px, py, c)
		}
	}
}

// Line colours the pixels of a straight line, both ends included.
func (a Area) Line(x0, y0, x1, y1 int, c board.Color) {
	Trace(x0, y0, x1, y1, func(x, y int) { a.Set(x, y, c) })
}

// Trace visits the points of a straight line in order, both ends included.
func Trace(x0, y0, x1, y1 int, visit func(x, y int)) {
	dx, dy := x1-x0, y1-y0
	steps := max(dx, -dx, dy, -dy)
	visit(x0, y0)
	for step := 1; step <= steps; step++ {
		visit(x0+rounded(dx*step, steps), y0+rounded(dy*step, steps))
	}
}

func rounded(numerator, denominator int) int {
	if numerator < 0 {
		return -rounded(-numerator, denominator)
	}
	return (2*numerator + denominator) / (2 * denominator)
}
