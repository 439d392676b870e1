package fivestep

import (
	"math"
	"slices"

	"github.com/agon/agon/players/halite/internal/sea"
	"github.com/agon/agon/rules/halite"
)

// Each ship measures distance on a graph of its own. Lighter rival ships and
// our other ships make the cells round them heavier, and our yards weigh nothing.
const (
	foeWeight    = 4
	foeRadius    = 2
	friendWeight = 1
	friendRadius = 1
)

type charts struct {
	common   []int     // the weights that all ships share
	weights  []int     // those of the ship in hand
	lightest []float64 // by cell: the least cargo of a rival ship that can move there
	scratch  []int
	route    route
	// Empty ships fear nobody, so they share one measure of the way home.
	emptyBack, ladenBack []int
}

// A route holds one ship's distances, in halves.
type route struct {
	out, back []int // by cell: from the ship, and on to the nearest yard
	yard      int   // the yard nearest to the ship
	longest   int
}

func (c *charts) openSea(cells int) []int {
	c.common = sea.Zeroed(c.common, cells)
	for cell := range c.common {
		c.common[cell] = 1
	}
	return c.common
}

func (c *charts) prepare(p *sea.Position) {
	c.openSea(p.Cells)
	for _, ship := range p.Ships {
		if !slices.Contains(p.Yards, ship.Cell) {
			p.Spread(c.common, ship.Cell, friendRadius, friendWeight)
		}
	}
	for _, yard := range p.FoeYards {
		c.common[yard] += foeWeight
	}
	c.lightest, c.emptyBack = sea.Zeroed(c.lightest, p.Cells), c.emptyBack[:0]
	for cell := range c.lightest {
		c.lightest[cell] = math.Inf(1)
	}
	for _, foe := range p.Foes {
		for _, cell := range p.Next[foe.Cell] {
			c.lightest[cell] = min(c.lightest[cell], foe.Cargo)
		}
	}
}

func (b *bot) weigh(ship halite.Ship) []int {
	weights := append(b.charts.weights[:0], b.charts.common...)
	// The choice of moves keeps neighbours apart, and their weight would only cause jams.
	for _, other := range b.Ships {
		if b.Distance(ship.Cell, other.Cell) <= 1 && !slices.Contains(b.Yards, other.Cell) {
			b.Spread(weights, other.Cell, friendRadius, -friendWeight)
		}
	}
	if ship.Cargo > 0 {
		for _, foe := range b.Foes {
			if foe.Cargo < ship.Cargo {
				b.Spread(weights, foe.Cell, foeRadius, foeWeight)
			}
		}
	}
	for _, yard := range b.Yards {
		weights[yard] = 0
	}
	b.charts.weights = weights
	return weights
}

// route is valid until the next call.
func (b *bot) route(ship halite.Ship) *route {
	c, weights, homes := &b.charts, b.weigh(ship), b.Homes()
	r := &c.route
	r.out = b.paths.Measure(r.out, b.Grid, weights, []int{ship.Cell})
	if ship.Cargo > 0 {
		c.ladenBack = b.paths.Measure(c.ladenBack, b.Grid, weights, homes)
		r.back = c.ladenBack
	} else {
		if len(c.emptyBack) == 0 {
			c.emptyBack = b.paths.Measure(c.emptyBack, b.Grid, weights, homes)
		}
		r.back = c.emptyBack
	}
	r.yard = slices.MinFunc(homes, func(x, y int) int { return r.out[x] - r.out[y] })
	r.longest = max(slices.Max(r.out), slices.Max(r.back))
	return r
}

// approach gives the distance to a destination after each move.
func (b *bot) approach(ship halite.Ship, destination int) (left [sea.Steps]int) {
	b.charts.scratch = b.paths.MeasureUntil(b.charts.scratch, b.Grid, b.weigh(ship), []int{destination}, b.Next[ship.Cell][:])
	for order, cell := range b.Next[ship.Cell] {
		left[order] = b.charts.scratch[cell]
	}
	return left
}
