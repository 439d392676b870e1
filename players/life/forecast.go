package life

import (
	"math"

	"github.com/agon/agon/rules/life"
	"github.com/agon/agon/rules/life/pattern"
	"github.com/agon/agon/rules/life/torus"
)

// An outlook is the end of a forecast.
type outlook struct {
	known       bool // false if time ran out
	mine, rival int  // cells, of the champion and of its strongest rival
	lasted      int  // about when the champion died, if it did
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
	for future.Iteration <= horizon && future.Board.Population()[c.index] > 0 {
		if c.budget.late() {
			return outlook{}
		}
		c.place(&future, c.orders(plan, &future))
		c.run(&future, min(future.Iteration+c.budget.stride(), plan.nextOrder(future.Iteration), horizon+1))
	}
	result := outlook{known: true, lasted: future.Iteration}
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

func (c *champion) run(future *life.Observation, until int) {
	const stepOverhead = 40 // the fixed cost of a generation, in tiles
	generations, before := until-future.Iteration, future.Board.Work()
	future.Board.Run(generations)
	c.budget.spent += future.Board.Work() - before + generations*stepOverhead
	future.Tokens, future.Iteration = c.tokensAt(future, until), until
}
