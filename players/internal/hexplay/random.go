package hexplay

import (
	"context"
	"math/bits"

	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/hex"
)

// Random is the strategy that picks any legal move.
func Random() players.Strategy {
	return players.Strategy{
		Name: "random",
		Help: "any legal move",
		New: func(start players.Start, _ rules.Options) (players.Mover, error) {
			source := rules.NewSource(start.Seed)
			var move hex.Move
			return players.MoverFunc(func(_ context.Context, turn players.Turn) rules.Action {
				legal := turn.Observation.(*hex.Position).Legal
				if len(legal) == 0 {
					return nil
				}
				pick, _ := bits.Mul64(source.Uint64(), uint64(len(legal)))
				move = legal[pick]
				return &move
			}), nil
		},
	}
}
