package hexboard

import "github.com/agon/agon/players/internal/search"

// A live is a Gopher position, or a part of one, that fits 128 bits: the cells
// that are live for the seat to move and for its rival, as in Gopher.
type live struct{ own, rival bits128 }

func (l live) cells() bits128            { return l.own.or(l.rival) }
func (l live) open() bits128             { return l.own.without(l.rival) }
func (l live) swapped() live             { return live{l.rival, l.own} }
func (l live) within(area bits128) live  { return live{l.own.and(area), l.rival.and(area)} }
func (l live) outside(area bits128) live { return live{l.own.without(area), l.rival.without(area)} }

// safe gives the open cells that no move of the rival can spoil.
func (l live) safe() bits128 { return l.open().without(l.rival.neighbours()) }

// place gives the position after a stone, still seen from the seat that placed it.
func (l live) place(stone bits128) live {
	near := stone.neighbours()
	return live{l.own.without(near.or(stone)), l.rival.without(near.without(l.own).or(stone))}
}

func (l live) hash() uint64 {
	return search.Mix(search.Mix(1, l.own.lo), l.own.hi) ^ search.Mix(search.Mix(1<<63, l.rival.lo), l.rival.hi)*3
}

// atLeast gives a number of cells of the set that do not touch each other.
func atLeast(cells bits128) int {
	return cells.without(cells.up(1).or(cells.or(cells.up(1)).up(compactWidth))).count()
}

// atMost bounds the number of cells of the set that one seat can take: only one
// of each touching pair.
func atMost(cells bits128) int {
	count := cells.count()
	pairUp := func(step uint) {
		pairs := cells.and(cells.down(step))
		pairs = pairs.without(pairs.up(step))
		count, cells = count-pairs.count(), cells.without(pairs.or(pairs.up(step)))
	}
	pairUp(1)
	pairUp(compactWidth)
	pairUp(compactWidth + 1)
	return count
}
