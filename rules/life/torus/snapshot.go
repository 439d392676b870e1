package torus

import (
	"encoding/binary"
	"iter"
	"math/bits"
)

// A Plane is one bit for each cell of a tile.
type Plane [tileBytes]byte

// Row gives a row of the tile; bit x is the cell in column x.
func (p *Plane) Row(y int) uint16 { return binary.LittleEndian.Uint16(p[y*rowBytes:]) }

func (p *Plane) words() [wordsPerTile]uint64 {
	le := binary.LittleEndian
	return [...]uint64{le.Uint64(p[0:]), le.Uint64(p[8:]), le.Uint64(p[16:]), le.Uint64(p[24:])}
}

func (p *Plane) occupied() uint64 {
	le := binary.LittleEndian
	return min(le.Uint64(p[0:])|le.Uint64(p[8:])|le.Uint64(p[16:])|le.Uint64(p[24:]), 1)
}

// A Tile is the plane of its live cells and then those of their seats, lowest
// bit first. An empty tile is nil.
type Tile []Plane

// Row gives the live cells of a row.
func (t Tile) Row(y int) uint16 {
	if t == nil {
		return 0
	}
	return t[0].Row(y)
}

// Owned gives a seat's cells in a row.
func (t Tile) Owned(y, seat int) uint16 {
	row := t.Row(y)
	for p := 1; p < len(t); p++ {
		if seat>>(p-1)&1 != 0 {
			row &= t[p].Row(y)
		} else {
			row &^= t[p].Row(y)
		}
	}
	return row
}

// At gives 0 for an empty cell of the tile, else its owner's seat plus one.
func (t Tile) At(x, y int) int {
	if t.Row(y)>>x&1 == 0 {
		return 0
	}
	seat := 0
	for p := 1; p < len(t); p++ {
		seat |= int(t[p].Row(y)>>x&1) << (p - 1)
	}
	return seat + 1
}

// A Snapshot is a position that never changes. It stores only the tiles that
// hold cells, so it is small, and it is safe to share.
type Snapshot struct {
	seats, planes int
	occupied      tileSet
	first         [Tiles]int32 // how many tiles the earlier columns store
	tiles         []Plane
}

// Snapshot copies the position.
func (b *Board) Snapshot() *Snapshot {
	s := &Snapshot{seats: b.seats, planes: b.planes}
	stored := 0
	for tx := range Tiles {
		if b.now.counts[tx][0] != 0 {
			alive := &b.column(b.now, tx)[0]
			for ty := range Tiles {
				s.occupied[tx] |= alive.tile(ty).occupied() << ty
			}
		}
		s.first[tx] = int32(stored)
		stored += bits.OnesCount64(s.occupied[tx])
	}
	s.tiles = make([]Plane, 0, stored*b.planes)
	for tx, tiles := range s.occupied {
		column := b.column(b.now, tx)
		for ; tiles != 0; tiles &= tiles - 1 {
			for p := range column {
				s.tiles = append(s.tiles, *column[p].tile(bits.TrailingZeros64(tiles)))
			}
		}
	}
	return s
}

// Board gives a new board with this position.
func (s *Snapshot) Board() *Board {
	b := New(s.seats)
	for tx, tiles := range s.occupied {
		column := b.column(b.now, tx)
		for rest := tiles; rest != 0; rest &= rest - 1 {
			ty := bits.TrailingZeros64(rest)
			for p, plane := range s.Tile(tx, ty) {
				*column[p].tile(ty) = plane
			}
		}
		for p := range column {
			column[p].wrap()
		}
		b.recount(b.now, tx)
		b.touch(tx, tiles)
	}
	return b
}

// Tile gives the tile whose lowest corner is the cell (tx, ty) × TileSize. It is
// read-only.
func (s *Snapshot) Tile(tx, ty int) Tile {
	tx, ty = tx&(Tiles-1), ty&(Tiles-1)
	if s.occupied[tx]>>ty&1 == 0 {
		return nil
	}
	at := (int(s.first[tx]) + bits.OnesCount64(s.occupied[tx]&(1<<ty-1))) * s.planes
	return s.tiles[at : at+s.planes]
}

// At gives 0 for an empty cell, else its owner's seat plus one.
func (s *Snapshot) At(x, y int) int { return s.Tile(x>>4, y>>4).At(x&15, y&15) }

// A Cell is a place on the board and what At gives for it.
type Cell struct{ X, Y, Owner int }

// Cells visits the live cells of a square in rising y, then x. Its corner and
// side are multiples of TileSize, and it does not wrap.
func (s *Snapshot) Cells(x, y, side int) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		type placed struct {
			x    int
			tile Tile
		}
		band := make([]placed, 0, Tiles)
		for top := y; top < y+side; top += TileSize {
			band = band[:0]
			for left := x; left < x+side; left += TileSize {
				if tile := s.Tile(left/TileSize, top/TileSize); tile != nil {
					band = append(band, placed{left, tile})
				}
			}
			for dy := range TileSize {
				for _, at := range band {
					for row := at.tile.Row(dy); row != 0; row &= row - 1 {
						dx := bits.TrailingZeros16(row)
						if !yield(Cell{at.x + dx, top + dy, at.tile.At(dx, dy)}) {
							return
						}
					}
				}
			}
		}
	}
}

// Since visits the cells that differ from an earlier position, tile by tile.
func (s *Snapshot) Since(earlier *Snapshot) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for tx := range Tiles {
			for tiles := s.occupied[tx] | earlier.occupied[tx]; tiles != 0; tiles &= tiles - 1 {
				ty := bits.TrailingZeros64(tiles)
				tile := s.Tile(tx, ty)
				for w, word := range difference(tile, earlier.Tile(tx, ty)) {
					for ; word != 0; word &= word - 1 {
						at := 64*w + bits.TrailingZeros64(word)
						x, y := at%TileSize, at/TileSize
						if !yield(Cell{tx*TileSize + x, ty*TileSize + y, tile.At(x, y)}) {
							return
						}
					}
				}
			}
		}
	}
}

func difference(a, b Tile) (cells [wordsPerTile]uint64) {
	switch {
	case a == nil:
		return b[0].words()
	case b == nil:
		return a[0].words()
	}
	for p := range a {
		x, y := a[p].words(), b[p].words()
		for w := range cells {
			cells[w] |= x[w] ^ y[w]
		}
	}
	return cells
}
