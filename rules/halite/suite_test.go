package halite_test

import (
	"fmt"
	"testing"

	strategies "github.com/agon/agon/players/halite"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/halite"
	"github.com/agon/agon/rules/rulestest"
)

func TestConformance(t *testing.T) {
	for _, seats := range []int{1, 2, 4} {
		t.Run(fmt.Sprint(seats, " seats"), func(t *testing.T) {
			rulestest.Run(t, rulestest.Suite{
				Game: halite.Game(), Strategy: strategies.Strategies()[0], Seats: seats,
				Options:   map[string]any{"size": 6, "episodeSteps": 40, "moveCost": 0.05},
				Illegal:   []string{`{"0-1":"north"}`, `{"9-9":null}`, `{"0-1":"HOLD"}`, `{"x":["EAST"]}`},
				Invariant: oneShipACell,
			})
		})
	}
}

func oneShipACell(state rules.State) error {
	occupied := map[int]bool{}
	for _, fleet := range state.Observe(0, rules.NoClock).(*halite.Observation).Players {
		for _, ship := range fleet.Ships {
			if occupied[ship.Cell] {
				return fmt.Errorf("two ships are on cell %d", ship.Cell)
			}
			occupied[ship.Cell] = true
		}
	}
	return nil
}
