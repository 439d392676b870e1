package lighthouses

import (
	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/rules/lighthouses"
)

// A viewport says where the island lies in an area. The island's y grows
// upwards, and the screen's downwards.
type viewport struct {
	area          canvas.Area
	width, height int // of the island, in its cells
	scale         int // pixels along a cell's side
	left, top     int // the pixel of the island's top left corner
}

// refit centres an island that fits, and scrolls one that does not just enough
// to keep the focus well in sight.
func (v viewport) refit(area canvas.Area, scene *lighthouses.Scene, scale int, focus point) viewport {
	v.area, v.width, v.height, v.scale = area, scene.Width, scene.Height, scale
	v.left = place(v.left, area.W, v.width*scale, focus.X*scale)
	rows := (v.height*scale + 1) / 2
	v.top = 2 * place(v.top/2, area.H, rows, (v.height-1-focus.Y)*scale/2)
	return v
}

func place(offset, window, length, focus int) int {
	if length <= window {
		return (window - length) / 2
	}
	margin := window / 4
	offset = min(max(offset, margin-focus), window-1-margin-focus)
	return min(max(offset, window-length), 0)
}

// scrolls reports whether some of the island is out of sight.
func (v viewport) scrolls() bool { return v.width*v.scale > v.area.W || v.height*v.scale > 2*v.area.H }

// corner gives the pixel at a cell's top left.
func (v viewport) corner(p point) (x, y int) {
	return v.left + p.X*v.scale, v.top + (v.height-1-p.Y)*v.scale
}

// spot gives the first of the two text cells in the middle of a cell.
func (v viewport) spot(p point) (x, y int) {
	x, y = v.corner(p)
	inset := max(v.scale/2-1, 0)
	return x + inset, (y + inset) >> 1
}

// dot gives the braille dot in the middle of a cell.
func (v viewport) dot(p point) (x, y int) {
	x, y = v.corner(p)
	return 2*x + v.scale - 1, 2*y + v.scale - 1
}

// cell gives the cell that holds a pixel. It may be off the island.
func (v viewport) cell(x, y int) point {
	return point{X: floorDiv(x-v.left, v.scale), Y: v.height - 1 - floorDiv(y-v.top, v.scale)}
}

func floorDiv(a, b int) int { return (a - (a%b+b)%b) / b }

// cellAt gives the cell under a mouse position.
func (v viewport) cellAt(mouseX, mouseY int) (p point, on bool) {
	x, y, inside := v.area.Locate(mouseX, mouseY)
	if !inside {
		return p, false
	}
	p = v.cell(x, 2*y)
	return p, p == v.clamp(p)
}

func (v viewport) clamp(p point) point {
	return point{X: max(min(p.X, v.width-1), 0), Y: max(min(p.Y, v.height-1), 0)}
}
