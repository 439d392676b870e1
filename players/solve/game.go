// Package solve counts lines of play in Gopher and Dodo, and proves who wins.
package solve

import (
	"fmt"

	"github.com/agon/agon/players/internal/hexboard"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/hex"
)

// A Position is a game after some moves.
type Position struct {
	variant Variant
	state   rules.State
}

// A Variant is one of the games that can be solved. The zero value is none.
type Variant int

// The variants.
const (
	Gopher Variant = iota + 1
	Dodo
)

// After plays moves from the start of a game of this variant.
func (v Variant) After(game *rules.Game, options rules.Options, moves []hex.Move) (Position, error) {
	state, err := game.Start(rules.Config{Names: []string{hex.SeatName(hex.Red), hex.SeatName(hex.Blue)}, Options: options})
	if err != nil {
		return Position{}, err
	}
	p := Position{v, state}
	for i, move := range moves {
		if p, err = p.then(move); err != nil {
			return Position{}, fmt.Errorf("move %d (%s): %w", i+1, move, err)
		}
	}
	return p, nil
}

// View gives the position as the rules show it.
func (p Position) View() *hex.Position {
	return p.state.Observe(hex.Red, rules.NoClock).(*hex.Position)
}

func (p Position) then(move hex.Move) (Position, error) {
	next := p.state.Clone()
	if err := next.Play(p.View().ToMove, move); err != nil {
		return Position{}, err
	}
	next.Advance()
	return Position{p.variant, next}, nil
}

// plainBoard has exactly the moves of the rules.
func (p Position) plainBoard() hexboard.Board {
	if p.variant == Gopher {
		return hexboard.NewGopher(p.View())
	}
	return hexboard.NewDodo(p.View())
}
