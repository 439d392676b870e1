package hexboard

import (
	"math"

	"github.com/agon/agon/players/internal/cgt"
	"github.com/agon/agon/players/internal/search"
	"github.com/agon/agon/rules/hex"
)

// GopherBoards makes the Gopher boards that are quickest to search, and keeps
// what they learn about regions. It serves one search at a time.
type GopherBoards struct {
	layout     *layout
	symmetries [12]symmetry
	memory     int64      // for each thread
	regions    []*regions // by thread, each made on first use
}

// NewGopherBoards makes boards for searches with at most this many threads,
// which together take about memory bytes.
func NewGopherBoards(threads int, memory int64) *GopherBoards {
	l := newLayout(CompactSize)
	return &GopherBoards{layout: l, symmetries: symmetries(l), memory: memory / int64(threads), regions: make([]*regions, threads)}
}

// New makes the board of a position.
func (g *GopherBoards) New(position *hex.Position) Board {
	if position.Size > CompactSize {
		return NewGopher(position)
	}
	cells := liveCells(position)
	root := compact{
		boards: g, whole: g.setOf(hex.Cells(position.Size)),
		stack: []frame{{live: live{g.setOf(cells[position.ToMove]), g.setOf(cells[1-position.ToMove])}}},
		blank: len(position.Stones[hex.Red])+len(position.Stones[hex.Blue]) == 0,
	}
	return root.fork(0)
}

func (g *GopherBoards) setOf(cells []hex.Cell) bits128 {
	words := g.layout.setOf(cells)
	return bits128{words[0], words[1]}
}

// A compact is a Gopher board that fits 128 bits. After its first move it plays
// an equal but simpler game, in which the small regions are off the board and
// stand as one value. Its moves are then the open cells that remain, and the
// options of that value.
type compact struct {
	boards  *GopherBoards
	regions *regions
	whole   bits128
	stack   []frame // one for each move played
	blank   bool    // the first frame is the empty board
}

// A frame is seen from the seat to move.
type frame struct {
	live
	small cgt.Value
}

// firstSmallMove numbers the moves in the small regions, after those on cells.
const firstSmallMove = 128

func (c *compact) top() *frame   { return &c.stack[len(c.stack)-1] }
func (c *compact) opening() bool { return c.blank && len(c.stack) == 1 }

func (c *compact) Moves(into []search.Move) []search.Move {
	f := c.top()
	open := f.open()
	if c.opening() {
		open = f.own
	}
	for ; !open.empty(); open = open.rest() {
		into = append(into, search.Move(open.first()))
	}
	for i := range c.regions.values.Left(f.small) {
		into = append(into, search.Move(firstSmallMove+i))
	}
	return into
}

func (c *compact) Play(move search.Move) {
	f, values := *c.top(), c.regions.values
	if move >= firstSmallMove {
		f.small = values.Left(f.small)[move-firstSmallMove]
	} else {
		stone := single(int(move))
		changed := stone.neighbours().neighbours()
		if len(c.stack) == 1 {
			changed = f.cells()
		}
		f.live, f.small = c.regions.reduce(f.place(stone), f.small, changed)
	}
	c.stack = append(c.stack, frame{f.swapped(), values.Neg(f.small)})
}

func (c *compact) Undo() { c.stack = c.stack[:len(c.stack)-1] }

// symmetricUpTo is how many cells about four stones touch. Later, positions so
// seldom mirror each other that looking costs more than it saves.
const symmetricUpTo = 16

func (c *compact) Key() uint64 {
	f := c.top()
	key := f.hash()
	if c.whole.without(f.own.and(f.rival)).count() <= symmetricUpTo {
		key = math.MaxUint64
		for i := range c.boards.symmetries {
			image := func(cells bits128) bits128 { return c.whole.without(c.boards.symmetries[i].of(c.whole.without(cells))) }
			key = min(key, live{image(f.own), image(f.rival)}.hash())
		}
	}
	return key ^ c.regions.values.Hash(f.small)
}

func (c *compact) Evaluate() int {
	if c.opening() {
		return 0
	}
	f, values := c.top(), c.regions.values
	open, rivalOpen := f.open(), f.swapped().open()
	if open.empty() && len(values.Left(f.small)) == 0 {
		return -search.Won
	}
	// A seat gets at least its safe cells, and at most its live ones. The first
	// test of each pair is a cheap one that mostly fails.
	safe, rivalSafe, needs := atLeast(f.safe()), atLeast(f.swapped().safe()), values.Needs(f.small)
	if safe-f.rival.count()/2 >= needs && safe-atMost(f.rival) >= needs {
		return search.Won
	}
	if f.own.count()/2-rivalSafe < needs && atMost(f.own)-rivalSafe < needs {
		return -search.Won
	}
	return values.Worth(f.small) + perOpen*(open.count()-rivalOpen.count()) + perSafe*(safe-rivalSafe)
}

func (c *compact) Resistance() int {
	f := c.top()
	return resistPerLive*f.cells().count() + resistPerOpen*(f.own.count()-f.rival.count())
}

func (c *compact) Fork(thread int) search.Board { return c.fork(thread) }

func (c *compact) fork(thread int) *compact {
	own := &c.boards.regions[thread]
	if *own == nil || (*own).full() {
		*own = newRegions(c.boards.memory)
	}
	return &compact{boards: c.boards, regions: *own, whole: c.whole, stack: []frame{c.stack[0]}, blank: c.blank}
}

func (c *compact) Action(move search.Move) hex.Move {
	return hex.Place(c.boards.layout.cell(int(move)))
}

func (c *compact) Extent() int { return c.top().cells().count() }
