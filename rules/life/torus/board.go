// Package torus evolves the 1024×1024 board of multiplayer Life.
//
// The board is held as bit planes: one says which cells live, and up to four
// more spell each live cell's seat in binary. A plane is cut into tiles of
// 16×16 cells, which is one AVX2 register, and the 64 tiles of a column lie end
// to end in a strip, so the rows above and below a tile are one unaligned load
// away.
//
// Two generations are kept, and a step overwrites the older. Where nothing near
// a tile differs from two generations ago, the older one already holds the
// answer, so empty space, still lifes and blinkers cost nothing.
package torus

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

const (
	// Size is the width and height of the board.
	Size = 1024
	// MaxSeats is how many owners a board can tell apart.
	MaxSeats = 1 << maxOwnerPlanes
	// TileSize is the width and height of a tile.
	TileSize = 16
	// Tiles is how many tiles span the board.
	Tiles = Size / TileSize

	maxOwnerPlanes = 4
	rowBytes       = TileSize / 8
	tileBytes      = TileSize * rowBytes
	// A strip has a tile of padding at each end. The row of it that touches the
	// strip repeats the row at the other end, which closes the torus.
	stripBytes = (Tiles + 2) * tileBytes
)

// A strip is one plane of one column of tiles.
type strip [stripBytes]byte

func rowOffset(y int) int { return tileBytes + y*rowBytes }

func (s *strip) row(y int) uint16 { return binary.LittleEndian.Uint16(s[rowOffset(y):]) }

func (s *strip) setRow(y int, row uint16) { binary.LittleEndian.PutUint16(s[rowOffset(y):], row) }

func (s *strip) tile(ty int) *Plane { return (*Plane)(s[rowOffset(ty*TileSize):]) }

func (s *strip) wrap() {
	s.setRow(-1, s.row(Size-1))
	s.setRow(Size, s.row(0))
}

// A tileSet has a word for each column of tiles and a bit for each tile in it.
type tileSet [Tiles]uint64

// A generation is the whole board at one moment.
type generation struct {
	strips []strip // column by column: the live cells, then the owner planes
	counts [Tiles]tally
	total  tally
}

// A Board is a position that can evolve. Any number of goroutines may read it
// while none changes it.
type Board struct {
	seats, planes int
	now, before   *generation // before is nil until the first step
	// due holds the tiles that the next step must compute, and edited those that
	// the one after must too, since what it overwrites did not come from a step.
	due, edited tileSet
	changes     [Tiles]changes
	kernel      kernel
	work        int
}

// New gives an empty board for 1 to MaxSeats seats.
func New(seats int) *Board {
	b := &Board{seats: seats, planes: planesFor(seats), kernel: fastestKernel()}
	b.now = b.newGeneration()
	return b
}

func planesFor(seats int) int { return 1 + bits.Len(uint(seats-1)) }

func (b *Board) newGeneration() *generation {
	return &generation{strips: make([]strip, Tiles*b.planes)}
}

func (b *Board) column(g *generation, tx int) []strip {
	at := (tx & (Tiles - 1)) * b.planes
	return g.strips[at : at+b.planes]
}

// Seats is how many seats the board was made for.
func (b *Board) Seats() int { return b.seats }

// Alive reports whether a cell lives. Coordinates wrap, here and everywhere.
func (b *Board) Alive(x, y int) bool { return b.row(x>>4, y)>>(x&15)&1 != 0 }

func (b *Board) row(tx, y int) uint16 {
	return b.now.strips[(tx&(Tiles-1))*b.planes].row(y & (Size - 1))
}

// Row gives the live cells from x to x+63 as the bits of a word, lowest first.
func (b *Board) Row(x, y int) uint64 {
	var word uint64
	for i := range 4 {
		word |= uint64(b.row(x>>4+i, y)) << (i * TileSize)
	}
	return word>>(x&15) | uint64(b.row(x>>4+4, y))<<(64-x&15)
}

// At gives 0 for an empty cell, else its owner's seat plus one.
func (b *Board) At(x, y int) int {
	if !b.Alive(x, y) {
		return 0
	}
	column, seat := b.column(b.now, x>>4), 0
	for p := 1; p < len(column); p++ {
		seat |= int(column[p].row(y&(Size-1))>>(x&15)&1) << (p - 1)
	}
	return seat + 1
}

// Place gives an empty cell to a seat. A live cell stays as it is.
func (b *Board) Place(x, y, seat int) {
	if b.Alive(x, y) {
		return
	}
	x, y = x&(Size-1), y&(Size-1)
	tx, column := x/TileSize, b.column(b.now, x/TileSize)
	for p := range column {
		if (seat<<1|1)>>p&1 != 0 {
			column[p].setRow(y, column[p].row(y)|1<<(x%TileSize))
			column[p].wrap()
		}
	}
	b.now.counts[tx].addCell(seat)
	b.now.total.addCell(seat)
	b.touch(tx, 1<<(y/TileSize))
}

// touch schedules the tiles around some of a column's that were changed by hand.
func (b *Board) touch(tx int, tiles uint64) {
	around := tiles | bits.RotateLeft64(tiles, 1) | bits.RotateLeft64(tiles, -1)
	for dx := -1; dx <= 1; dx++ {
		b.due[(tx+dx)&(Tiles-1)] |= around
		b.edited[(tx+dx)&(Tiles-1)] |= around
	}
}

// Population gives each seat's number of cells, and zero for unused seats.
func (b *Board) Population() [MaxSeats]int { return b.now.total.bySeat(b.planes) }

// Work counts the tiles that steps have computed since New, for strategies that
// budget their simulations.
func (b *Board) Work() int { return b.work }

// Set makes the board a copy of another with as many seats, reusing its memory.
func (b *Board) Set(from *Board) {
	b.now = from.now.copyTo(b.now)
	if from.before != nil {
		b.before = from.before.copyTo(b.before)
	} else if b.before != nil {
		clear(b.before.strips)
		*b.before = generation{strips: b.before.strips}
	}
	b.due, b.edited = from.due, from.edited
}

func (g *generation) copyTo(to *generation) *generation {
	if to == nil {
		return &generation{slices.Clone(g.strips), g.counts, g.total}
	}
	copy(to.strips, g.strips)
	to.counts, to.total = g.counts, g.total
	return to
}
