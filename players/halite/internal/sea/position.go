package sea

import (
	"context"
	"slices"

	"github.com/agon/agon/players"
	"github.com/agon/agon/players/internal/pace"
	"github.com/agon/agon/rules/halite"
)

// A Foe is a rival's ship.
type Foe struct {
	halite.Ship
	Seat int
}

// A Position is one seat's view of a turn, with the orders it has given so far.
// Those orders show at once in its bank, ships and yards.
type Position struct {
	halite.Settings
	*Grid
	*halite.Observation

	// Left is the number of turns to play, this one included.
	Left  int
	Bank  float64
	Ships []halite.Ship
	Yards []int // cells
	// Foes and FoeYards are of all rivals together.
	Foes     []Foe
	FoeYards []int
	// YardsOf lists each seat's shipyards as the turn began.
	YardsOf [][]int
	Action  halite.Action
	// Arriving says, by cell, that one of the seat's ships ends the turn there.
	Arriving []bool

	deadline pace.Deadline
}

// NewPosition readies a position for a seat's match.
func NewPosition(start players.Start) *Position {
	return &Position{Settings: halite.SettingsOf(start.Options)}
}

// Read starts a turn.
func (p *Position) Read(ctx context.Context, turn players.Turn) {
	allowed := pace.Unlimited
	if turn.Time > 0 {
		allowed = turn.Time / 3
	}
	p.deadline = pace.After(ctx, allowed)
	p.Observation = turn.Observation.(*halite.Observation)
	if p.Grid == nil || p.Cells != len(p.Halite) {
		p.Grid = NewGrid(p.Observation.Size())
	}
	p.Left, p.Bank = max(p.Steps-1-p.Step, 1), p.Players[p.Player].Bank
	p.Ships = append(p.Ships[:0], p.Players[p.Player].Ships...)
	p.Foes, p.FoeYards, p.Action = p.Foes[:0], p.FoeYards[:0], p.Action[:0]
	p.Arriving = Zeroed(p.Arriving, p.Cells)
	p.YardsOf = slices.Grow(p.YardsOf[:0], len(p.Players))[:len(p.Players)]
	for seat, fleet := range p.Players {
		p.YardsOf[seat] = p.YardsOf[seat][:0]
		for _, yard := range fleet.Yards {
			p.YardsOf[seat] = append(p.YardsOf[seat], yard.Cell)
		}
		if seat == p.Player {
			continue
		}
		p.FoeYards = append(p.FoeYards, p.YardsOf[seat]...)
		for _, ship := range fleet.Ships {
			p.Foes = append(p.Foes, Foe{ship, seat})
		}
	}
	p.Yards = append(p.Yards[:0], p.YardsOf[p.Player]...)
}

// Hurried reports that planning must stop, which leaves the ships to hold. It
// takes a board far larger than Kaggle's, or a limit of a millisecond.
func (p *Position) Hurried() bool { return p.deadline.Passed() }

// Order gives a unit its order.
func (p *Position) Order(unit halite.ID, order halite.Order) {
	if order != halite.Hold {
		p.Action = append(p.Action, halite.Command{Unit: unit, Order: order})
	}
}

// Sail gives a ship an order from Hold to West.
func (p *Position) Sail(ship halite.Ship, order halite.Order) {
	p.Order(ship.ID, order)
	p.Arriving[p.Next[ship.Cell][order]] = true
}

// CanConvert reports whether a ship can become a shipyard. The last ship may
// only if the bank can then replace it.
func (p *Position) CanConvert(ship halite.Ship) bool {
	needed := p.ConvertCost
	if len(p.Ships) == 1 {
		needed += p.SpawnCost
	}
	return p.Bank+ship.Cargo >= needed && !slices.Contains(p.Yards, ship.Cell)
}

// Convert turns the ship at that index into a shipyard.
func (p *Position) Convert(index int) {
	ship := p.Ships[index]
	p.Order(ship.ID, halite.Convert)
	p.Bank -= max(p.ConvertCost-ship.Cargo, 0)
	p.Ships, p.Yards = slices.Delete(p.Ships, index, index+1), append(p.Yards, ship.Cell)
}

// Heaviest gives the index of the ship with the most cargo. There must be one.
func (p *Position) Heaviest() (index int) {
	for i, ship := range p.Ships {
		if ship.Cargo > p.Ships[index].Cargo {
			index = i
		}
	}
	return index
}

// Homes gives the seat's yards or, without any, the cell of the heaviest ship,
// which is the next to convert. It is never empty.
func (p *Position) Homes() []int {
	switch {
	case len(p.Yards) > 0:
		return p.Yards
	case len(p.Ships) > 0:
		return []int{p.Ships[p.Heaviest()].Cell}
	}
	return []int{0}
}

// ShipsNear counts the seat's own ships within a radius.
func (p *Position) ShipsNear(cell, radius int) (count int) {
	for _, ship := range p.Ships {
		if p.Distance(ship.Cell, cell) <= radius {
			count++
		}
	}
	return count
}

// ShipDistance gives the distance to the seat's nearest ship, or Far.
func (p *Position) ShipDistance(cell int) int {
	least := Far
	for _, ship := range p.Ships {
		least = min(least, p.Distance(ship.Cell, cell))
	}
	return least
}

// FoeDistance gives the distance to the nearest rival ship, or Far.
func (p *Position) FoeDistance(cell int) int {
	least := Far
	for _, foe := range p.Foes {
		least = min(least, p.Distance(foe.Cell, cell))
	}
	return least
}

// Wealth gives a seat's bank and cargo.
func (p *Position) Wealth(seat int) float64 { return p.Players[seat].Bank + p.Players[seat].Cargo() }

// RivalLeads gives the largest fleet and the greatest wealth among the rivals.
func (p *Position) RivalLeads() (ships int, wealth float64) {
	for seat, fleet := range p.Players {
		if seat != p.Player {
			ships, wealth = max(ships, len(fleet.Ships)), max(wealth, p.Wealth(seat))
		}
	}
	return ships, wealth
}
