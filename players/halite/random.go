package halite

import (
	"context"
	"math/rand/v2"

	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/halite"
)

const (
	convertOdds = 200
	spawnOdds   = 8
)

// newRandom gives random orders, but always builds a first shipyard and
// replaces its last ship, so that a match between such seats lasts a while.
func newRandom(start players.Start, _ rules.Options) (players.Mover, error) {
	random := rand.New(new(rules.NewSource(start.Seed)))
	var action halite.Action
	return players.MoverFunc(func(_ context.Context, turn players.Turn) rules.Action {
		seen := turn.Observation.(*halite.Observation)
		fleet := seen.Players[seen.Player]
		action = action[:0]
		for i, ship := range fleet.Ships {
			order := halite.Order(random.IntN(int(halite.West) + 1))
			if i == 0 && len(fleet.Yards) == 0 || random.IntN(convertOdds) == 0 {
				order = halite.Convert
			}
			action = append(action, halite.Command{Unit: ship.ID, Order: order})
		}
		for _, yard := range fleet.Yards {
			if len(fleet.Ships) == 0 || random.IntN(spawnOdds) == 0 {
				action = append(action, halite.Command{Unit: yard.ID, Order: halite.Spawn})
			}
		}
		return action
	}), nil
}
