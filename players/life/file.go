package life

import (
	"context"
	"fmt"

	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/life"
	"github.com/agon/agon/rules/life/pattern"
)

func patternStrategy() players.Strategy {
	return players.Strategy{
		Name: "pattern",
		Help: "Places one pattern, from a file or the library, and lets it run",
		Params: []rules.Option{
			{
				Name: "file", Help: "An RLE, .cells, PNG or positions file, or a name from the library",
				Kind: rules.FileKind, Default: rules.File{Name: "acorn"}, Choices: pattern.Names(),
			},
			{Name: "x", Help: "How far to move it to the right in the patch", Kind: rules.Int, Default: 0},
			{Name: "y", Help: "How far to move it up", Kind: rules.Int, Default: 0},
			{Name: "turns", Help: "Quarter turns clockwise", Kind: rules.Int, Default: 0, Max: 3},
			{Name: "at", Help: "The iteration at which to place it; a block keeps the seat alive until then", Kind: rules.Int, Default: 0, Max: 1e15},
		},
		Wants: []string{life.WantPatch},
		New:   newPlacer,
	}
}

// A placer places one pattern at a set iteration, or as soon after as it fits.
type placer struct {
	seat
	cells, keeper pattern.Pattern
	at            int
	placed        bool
}

func newPlacer(start players.Start, params rules.Options) (players.Mover, error) {
	file := params.File("file")
	cells := pattern.Named(file.Name)
	if file.Data != nil {
		var err error
		if cells, err = pattern.Parse(file.Name, file.Data); err != nil {
			return nil, err
		}
	}
	x, y := params.Int("x"), params.Int("y")
	p := &placer{
		seat: newSeat(start), cells: cells.Oriented(params.Int("turns")).Moved(x, y),
		keeper: keeper((x+life.PatchSize/2)&^1, (y+life.PatchSize/2)&^1), at: params.Int("at"),
	}
	if err := p.checkCost(); err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	return mover(p.move), nil
}

func (p *placer) checkCost() error {
	cost := len(p.cells)
	soonest := p.affordableAt(&life.Observation{Tokens: life.StartingTokens}, cost+len(p.keeper))
	switch {
	case p.at > p.iterations:
		return fmt.Errorf("at=%d is after the last iteration, %d", p.at, p.iterations)
	case p.at == 0 && cost <= life.StartingTokens, p.at > 0 && p.at >= soonest:
		return nil
	case soonest > p.iterations:
		return fmt.Errorf("its %d cells cost more tokens than this match gives; a starting pattern has at most %d", cost, life.StartingTokens)
	}
	return fmt.Errorf("its %d cells cost more than the %d tokens that a seat starts with can pay for; add at=%d to save up for it",
		cost, life.StartingTokens, soonest)
}

func (p *placer) move(_ context.Context, _ players.Turn, o *life.Observation) life.Action {
	switch {
	case p.placed:
		return life.Action{Wait: p.iterations}
	case o.Iteration == 0 && p.at > 0:
		return until(o, p.at, p.keeper)
	case o.Iteration < p.at || o.Tokens < len(p.cells) || !fits(o.Board, o.Origin, p.cells):
		return until(o, p.at, nil)
	}
	p.placed = true
	return life.Action{Cells: p.cells, Wait: p.iterations}
}
