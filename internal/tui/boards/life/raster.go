package life

import (
	"math/bits"
	"slices"

	"github.com/agon/agon/rules/life"
	"github.com/agon/agon/rules/life/torus"
)

// A bin gathers the live cells of one pixel. It finds their majority owner by
// Boyer and Moore's vote, which needs no count for each seat.
type bin struct{ cells, owner, lead int32 }

func (b *bin) add(owner, cells int32) {
	b.cells += cells
	switch {
	case b.owner == owner:
		b.lead += cells
	case b.lead >= cells:
		b.lead -= cells
	default:
		b.owner, b.lead = owner, cells-b.lead
	}
}

// A raster sorts the cells on screen into pixels. It is kept between frames.
type raster struct {
	bins          []bin
	width, height int
	margin        int // room for large cells that the left or top edge cuts
	// columns and rows give each board column's and row's bin, or -1 off screen.
	columns, rows [life.Size]int
}

func (r *raster) fill(v viewport, cells *life.Snapshot) {
	r.margin = v.cellSize() - 1
	r.width, r.height = v.area.W+r.margin, 2*v.area.H+r.margin
	r.bins = slices.Grow(r.bins[:0], r.width*r.height)[:r.width*r.height]
	clear(r.bins)
	var columnShows, rowShows [torus.Tiles]bool
	for i := range life.Size {
		x, y := v.place(point{i, i})
		r.columns[i], r.rows[i] = within(x+r.margin, r.width), within(y+r.margin, r.height)
		columnShows[i/torus.TileSize] = columnShows[i/torus.TileSize] || r.columns[i] >= 0
		rowShows[i/torus.TileSize] = rowShows[i/torus.TileSize] || r.rows[i] >= 0
	}
	for tx := range torus.Tiles {
		for ty := 0; ty < torus.Tiles && columnShows[tx]; ty++ {
			if tile := cells.Tile(tx, ty); tile != nil && rowShows[ty] {
				r.addTile(tile, tx*torus.TileSize, ty*torus.TileSize)
			}
		}
	}
}

func within(n, limit int) int {
	if n < 0 || n >= limit {
		return -1
	}
	return n
}

// addTile takes the cells of a row that share a pixel together, and credits them
// to the owner of the first.
func (r *raster) addTile(tile torus.Tile, left, bottom int) {
	columns := r.columns[left : left+torus.TileSize]
	var sharing [torus.TileSize]uint16
	for x := torus.TileSize - 1; x >= 0; x-- {
		if sharing[x] = 1 << x; x+1 < torus.TileSize && columns[x] == columns[x+1] {
			sharing[x] |= sharing[x+1]
		}
	}
	for y, line := range r.rows[bottom : bottom+torus.TileSize] {
		for row := tile.Row(y); row != 0 && line >= 0; {
			x := bits.TrailingZeros16(row)
			if columns[x] >= 0 {
				r.bins[line*r.width+columns[x]].add(int32(tile.At(x, y)), int32(bits.OnesCount16(row&sharing[x])))
			}
			row &^= sharing[x]
		}
	}
}

// each visits the pixels that hold live cells.
func (r *raster) each(visit func(x, y, seat, cells int)) {
	for at, b := range r.bins {
		if b.cells > 0 {
			visit(at%r.width-r.margin, at/r.width-r.margin, int(b.owner)-1, int(b.cells))
		}
	}
}

// occupied reports whether a cell of the terminal holds live cells.
func (r *raster) occupied(column, line int) bool {
	for y := 2 * line; y < 2*line+2+r.margin; y++ {
		for x := column; x <= column+r.margin; x++ {
			if x < 0 || x >= r.width || y < 0 || y >= r.height || r.bins[y*r.width+x].cells > 0 {
				return true
			}
		}
	}
	return false
}
