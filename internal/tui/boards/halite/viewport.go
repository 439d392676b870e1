package halite

import "github.com/agon/agon/internal/tui/draw/canvas"

// A viewport places the board's cells on the screen. Where they do not all fit
// it shows a window that wraps as the board does.
type viewport struct {
	canvas.Area
	size, scale   int // cells along the board's side, and pixels along a cell's
	columns, rows int // that are shown
	left, top     int // the first of them
}

func fitViewport(room canvas.Area, size, scale, centre int) viewport {
	v := viewport{size: size, scale: scale, columns: min(size, room.W/scale), rows: min(size, 2*room.H/scale)}
	v.Area = room.Center(v.columns*scale, (v.rows*scale+1)/2)
	if v.columns < size {
		v.left = (centre%size - v.columns/2 + size) % size
	}
	if v.rows < size {
		v.top = (centre/size - v.rows/2 + size) % size
	}
	return v
}

// centre gives the cell to put in the middle so that the cursor is in view. It
// keeps the view still while that is so already.
func (v viewport) centre(cursor int) int {
	if v.size == 0 {
		return cursor
	}
	if _, _, shown := v.corner(cursor); !shown {
		return cursor
	}
	return (v.top+v.rows/2)%v.size*v.size + (v.left+v.columns/2)%v.size
}

func (v viewport) cramped() bool { return v.scale == 1 || v.columns < v.size || v.rows < v.size }

// corner gives a cell's top left pixel.
func (v viewport) corner(cell int) (x, y int, shown bool) {
	column, row := (cell%v.size-v.left+v.size)%v.size, (cell/v.size-v.top+v.size)%v.size
	return column * v.scale, row * v.scale, column < v.columns && row < v.rows
}

// lines gives the whole lines of text that lie within a cell.
func (v viewport) lines(cell int) canvas.Area {
	x, y, shown := v.corner(cell)
	if !shown {
		return v.Sub(0, 0, 0, 0)
	}
	first := (y + 1) / 2
	return v.Sub(x, first, v.scale, (y+v.scale)/2-first)
}

// cellAt gives the cell under a mouse position.
func (v viewport) cellAt(mouseX, mouseY int) (cell int, on bool) {
	x, y, on := v.Locate(mouseX, mouseY)
	if !on {
		return 0, false
	}
	return (v.top+2*y/v.scale)%v.size*v.size + (v.left+x/v.scale)%v.size, true
}
