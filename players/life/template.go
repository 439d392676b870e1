package life

import (
	"context"

	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/life"
	"github.com/agon/agon/rules/life/pattern"
)

func templateStrategy() players.Strategy {
	return players.Strategy{
		Name:  "random",
		Help:  "The contest's template: a random soup, then a glider for every five tokens",
		Wants: []string{life.WantPatch},
		New: func(start players.Start, _ rules.Options) (players.Mover, error) {
			return mover(template{newSeat(start)}.move), nil
		},
	}
}

type template struct{ seat }

func (t template) move(_ context.Context, _ players.Turn, o *life.Observation) life.Action {
	glider := pattern.Pattern{{1, 2}, {2, 1}, {0, 0}, {1, 0}, {2, 0}}
	var cells pattern.Pattern
	if o.Iteration == 0 {
		cells = t.soup(o.Tokens)
	} else if o.Tokens >= len(glider) {
		x, y, found := t.emptyRegion(o)
		if !found {
			return life.Action{}
		}
		cells = glider.Moved(x, y)
	}
	return until(o, t.affordableAt(o, len(cells)+len(glider)), cells)
}

// soup pays for some cells twice, as the template does.
func (t template) soup(tokens int) pattern.Pattern {
	const side = 12
	cells := make(pattern.Pattern, tokens)
	for i := range cells {
		cells[i] = [2]int{life.PatchSize/2 + t.random.IntN(side), life.PatchSize/2 + t.random.IntN(side)}
	}
	return cells
}

// emptyRegion picks among the empty 3×3 squares at multiples of four.
func (t template) emptyRegion(o *life.Observation) (x, y int, found bool) {
	const step, across = 4, life.PatchSize / 4
	for range across * across {
		x, y = step*t.random.IntN(across), step*t.random.IntN(across)
		left, bottom := o.Origin[0]+x, o.Origin[1]+y
		if (o.Board.Row(left, bottom)|o.Board.Row(left, bottom+1)|o.Board.Row(left, bottom+2))&0b111 == 0 {
			return x, y, true
		}
	}
	return 0, 0, false
}
