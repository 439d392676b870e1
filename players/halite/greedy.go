package halite

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/halite"
)

const (
	greedyFleet = 10
	greedyLoad  = 250
)

// greedy is a first bot: one shipyard, and ships that each head for the best
// cell nearby and come home when full. It pays rivals no heed.
type greedy struct {
	halite.Settings
	random *rand.Rand
}

func newGreedy(start players.Start, _ rules.Options) (players.Mover, error) {
	source := rules.NewSource(start.Seed)
	return &greedy{halite.SettingsOf(start.Options), rand.New(&source)}, nil
}

func (g *greedy) Move(_ context.Context, turn players.Turn) rules.Action {
	seen := turn.Observation.(*halite.Observation)
	fleet := seen.Players[seen.Player]
	if len(fleet.Yards) == 0 && len(fleet.Ships) > 0 {
		return halite.Action{{Unit: fleet.Ships[0].ID, Order: halite.Convert}}
	}
	action, claimed, taken := halite.Action{}, map[int]bool{}, map[int]bool{}
	for _, ship := range fleet.Ships {
		taken[ship.Cell] = true
	}
	for _, ship := range fleet.Ships {
		target := g.target(seen, ship, claimed)
		claimed[target], taken[ship.Cell] = true, false
		order := g.toward(ship.Cell, target, taken)
		taken[order.From(ship.Cell, g.Size)] = true
		action = append(action, halite.Command{Unit: ship.ID, Order: order})
	}
	if len(fleet.Yards) > 0 && !taken[fleet.Yards[0].Cell] && len(fleet.Ships) < greedyFleet && seen.Step < g.Steps/2 {
		action = append(action, halite.Command{Unit: fleet.Yards[0].ID, Order: halite.Spawn})
	}
	return action
}

func (g *greedy) target(seen *halite.Observation, ship halite.Ship, claimed map[int]bool) int {
	best, most := seen.Players[seen.Player].Yards[0].Cell, 0.0
	if ship.Cargo > greedyLoad || ship.Cargo > 0 && g.Steps-seen.Step < g.Size {
		return best
	}
	for cell, amount := range seen.Halite {
		if worth := amount / float64(1+g.distance(ship.Cell, cell)); worth > most && !claimed[cell] {
			best, most = cell, worth
		}
	}
	return best
}

func (g *greedy) toward(from, target int, taken map[int]bool) halite.Order {
	best, least := halite.Hold, math.Inf(1)
	for order := halite.Hold; order <= halite.West; order++ {
		cell := order.From(from, g.Size)
		if left := float64(g.distance(cell, target)) + 3*g.random.Float64()/2; left < least && !taken[cell] {
			best, least = order, left
		}
	}
	return best
}

func (g *greedy) distance(a, b int) int {
	rows, columns := max(a/g.Size-b/g.Size, b/g.Size-a/g.Size), max(a%g.Size-b%g.Size, b%g.Size-a%g.Size)
	return min(rows, g.Size-rows) + min(columns, g.Size-columns)
}
