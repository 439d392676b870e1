package life

import (
	"context"

	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/life"
	"github.com/agon/agon/rules/life/pattern"
)

func sowerStrategy(name, help, seed string) players.Strategy {
	return players.Strategy{
		Name:  name,
		Help:  help,
		Wants: []string{life.WantPatch},
		New: func(start players.Start, _ rules.Options) (players.Mover, error) {
			return mover(sower{newSeat(start), pattern.Named(seed)}.move), nil
		},
	}
}

// A sower spends its tokens as they come, and never looks ahead.
type sower struct {
	seat
	seed pattern.Pattern
}

func (s sower) move(_ context.Context, _ players.Turn, o *life.Observation) life.Action {
	if o.Tokens < len(s.seed) {
		return until(o, s.affordableAt(o, len(s.seed)), nil)
	}
	cells := s.anywhere(s.seed)
	if !fits(o.Board, o.Origin, cells) {
		return life.Action{}
	}
	return until(o, s.affordableAt(o, 2*len(cells)), cells)
}

// anywhere turns a pattern at random and puts it somewhere in the patch.
func (s seat) anywhere(cells pattern.Pattern) pattern.Pattern {
	cells = cells.Oriented(s.random.IntN(pattern.Orientations))
	width, height := cells.Size()
	return cells.Moved(s.random.IntN(life.PatchSize-width+1), s.random.IntN(life.PatchSize-height+1))
}
