package life

import (
	"math"

	"github.com/agon/agon/internal/life/pattern"
	"github.com/agon/agon/internal/life/torus"
	"github.com/agon/agon/rules/life"
)

// An outlook is the end of a forecast.
type outlook struct {
	known       bool // false if time ran out
	mine, rival int  // cells, of the champion and of its strongest rival
	lasted      int  // the last iteration that the champion survived
}

// value is the champion's lead. Dying is worse than any, and sooner is worse.
func (o outlook) value() int {
	switch {
	case !o.known:
		return math.MinInt / 2
	case o.mine == 0:
		return o.lasted - math.MaxInt32
	}
	return o.mine - o.rival
}

// forecast places cells now, follows a launch unless it is nil, and plays through
// the horizon's iteration.
func (c *champion) forecast(o *life.Observation, cells pattern.Pattern, plan *launch, horizon int) outlook {
	const (
		stepOverhead = 60 // the fixed cost of a step, in tiles
		clockPeriod  = 8
	)
	if c.budget.late() {
		return outlook{}
	}
	if c.scratch == nil {
		c.scratch = torus.New(o.Board.Seats())
	}
	future := *o
	future.Board = c.scratch
	future.Board.Set(o.Board)
	c.place(&future, cells)
	for future.Iteration <= horizon {
		if future.Iteration%clockPeriod == 0 && c.budget.late() {
			return outlook{}
		}
		c.place(&future, c.orders(plan, &future))
		before := future.Board.Work()
		future.Board.Step(1)
		c.budget.spent += future.Board.Work() - before + stepOverhead
		if future.Board.Population()[c.index] == 0 {
			break
		}
		future.Tokens, future.Iteration = c.tokensAt(&future, future.Iteration+1), future.Iteration+1
	}
	result := outlook{known: true, lasted: future.Iteration - 1}
	for seat, cells := range future.Board.Population() {
		if seat == c.index {
			result.mine = cells
		} else {
			result.rival = max(result.rival, cells)
		}
	}
	return result
}

func (c *champion) place(future *life.Observation, cells pattern.Pattern) {
	for _, cell := range cells {
		x, y := onBoard(future.Origin, cell)
		future.Board.Place(x, y, c.index)
	}
	future.Tokens -= len(cells)
}
