package torus

import (
	"math/bits"
	"sync"
	"sync/atomic"
)

const (
	// planesPerThread is the least work, in planes of a tile, that repays
	// waking another core.
	planesPerThread = 5000
	// columnsPerClaim keeps a thread on columns that share their neighbours.
	columnsPerClaim = 4

	wholeColumn = ^uint64(0)
)

// changes holds the tiles of a column that differ from two generations ago:
// anywhere, and along each edge.
type changes struct{ anywhere, lowY, highY, lowX, highX uint64 }

// A kernel does the work on one column. Each pointer is to the first of the
// column's strips, and tiles has a bit for each tile to work on.
type kernel struct {
	// evolve overwrites tiles of next with the successors of those of middle.
	evolve func(next, left, middle, right []strip, tiles uint64, changed *changes)
	// count overwrites the entries of a tally that the column's planes can fill.
	count func(column []strip, tiles uint64, into *tally)
}

// Step evolves the board by one generation, on at most that many threads. No
// goroutine outlives the call.
func (b *Board) Step(threads int) {
	if threads = min(threads, b.prepare()*b.planes/planesPerThread); threads > 1 {
		b.stepInParallel(threads)
	} else {
		b.stepColumns(0, Tiles, &b.before.total)
	}
	b.conclude()
}

// Run evolves the board by many generations on one thread. It is faster than
// Step, since it counts the cells only at the end.
func (b *Board) Run(generations int) {
	if generations <= 0 {
		return
	}
	var computed tileSet
	for range generations {
		b.prepare()
		for tx, due := range b.due {
			if b.changes[tx] = (changes{}); due != 0 {
				b.evolveColumn(tx)
				computed[tx] |= due
			}
		}
		b.conclude()
	}
	for tx, tiles := range computed {
		if tiles != 0 {
			b.recount(b.now, tx)
			b.recount(b.before, tx)
		}
	}
}

func (b *Board) recount(g *generation, tx int) {
	g.total.subtract(&g.counts[tx])
	b.kernel.count(b.column(g, tx), wholeColumn, &g.counts[tx])
	g.total.add(&g.counts[tx])
}

// prepare begins a generation, and gives the number of tiles that are due.
func (b *Board) prepare() (due int) {
	if b.before == nil {
		b.before = b.newGeneration()
	}
	for _, tiles := range b.due {
		due += bits.OnesCount64(tiles)
	}
	b.work += due
	return due
}

func (b *Board) stepInParallel(threads int) {
	var (
		claimed atomic.Int32
		helpers sync.WaitGroup
		growth  = make([]tally, threads)
	)
	work := func(thread int) {
		for {
			end := int(claimed.Add(columnsPerClaim))
			if end > Tiles {
				return
			}
			b.stepColumns(end-columnsPerClaim, end, &growth[thread])
		}
	}
	for thread := 1; thread < threads; thread++ {
		helpers.Go(func() { work(thread) })
	}
	work(0)
	helpers.Wait()
	for thread := range growth {
		b.before.total.add(&growth[thread])
	}
}

// stepColumns adds to total what the columns gain over two generations ago.
func (b *Board) stepColumns(from, to int, total *tally) {
	for tx := from; tx < to; tx++ {
		b.changes[tx] = changes{}
		if b.due[tx] != 0 {
			total.subtract(&b.before.counts[tx])
			b.stepColumn(tx)
			total.add(&b.before.counts[tx])
		}
	}
}

func (b *Board) stepColumn(tx int) {
	due, next := b.due[tx], b.column(b.before, tx)
	// Either count the due tiles before and after, or the whole column after.
	counted, untouched := wholeColumn, tally{}
	if bits.OnesCount64(due) < Tiles/2 {
		counted, untouched = due, b.before.counts[tx]
		b.kernel.count(next, counted, &b.before.counts[tx])
		untouched.subtract(&b.before.counts[tx])
	}
	b.evolveColumn(tx)
	b.kernel.count(next, counted, &b.before.counts[tx])
	b.before.counts[tx].add(&untouched)
}

func (b *Board) evolveColumn(tx int) {
	due, next := b.due[tx], b.column(b.before, tx)
	b.kernel.evolve(next, b.column(b.now, tx-1), b.column(b.now, tx), b.column(b.now, tx+1), due, &b.changes[tx])
	if due&(1|1<<(Tiles-1)) != 0 {
		for p := range next {
			next[p].wrap()
		}
	}
}

// conclude makes the new generation current, and finds the tiles that its
// changes can reach.
func (b *Board) conclude() {
	b.now, b.before = b.before, b.now
	for tx := range b.due {
		left, own, right := &b.changes[(tx-1)&(Tiles-1)], &b.changes[tx], &b.changes[(tx+1)&(Tiles-1)]
		b.due[tx] = b.edited[tx] | own.reach(own.anywhere) | left.reach(left.highX) | right.reach(right.lowX)
	}
	b.edited = tileSet{}
}

// reach adds to some changed tiles those above and below that they touch.
func (c *changes) reach(tiles uint64) uint64 {
	return tiles | bits.RotateLeft64(tiles&c.highY, 1) | bits.RotateLeft64(tiles&c.lowY, -1)
}
