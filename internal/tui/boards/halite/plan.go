package halite

import (
	"maps"
	"slices"

	"github.com/agon/agon/rules/halite"
)

// A plan is a turn's orders as they stand. The zero value has none.
type plan struct {
	orders   map[halite.ID]halite.Order // for every unit of the fleet
	personal map[halite.ID]bool         // the order is the person's own
	collides bool
}

func (p plan) action() halite.Action {
	action := halite.Action{}
	for _, unit := range slices.Sorted(maps.Keys(p.orders)) {
		if p.orders[unit] != halite.Hold {
			action = append(action, halite.Command{Unit: unit, Order: p.orders[unit]})
		}
	}
	return action
}

// A planner merges a person's orders with a pilot's. The pilot has not seen the
// person's, so its ships give way and it spends only what is left.
type planner struct {
	plan
	*halite.Scene
	fleet    halite.Fleet
	arriving map[int]int // ships by cell, after the turn
	bank     float64
}

func (b *bridge) plan(scene *halite.Scene) plan {
	p := b.planPersonal(scene)
	suggested := b.advice
	if b.hint != nil {
		suggested = b.hint
	}
	advised := map[halite.ID]halite.Order{}
	for _, command := range suggested {
		advised[command.Unit] = command.Order
	}
	p.addAdvice(advised)
	for _, ships := range p.arriving {
		p.collides = p.collides || ships > 1 && len(p.personal) > 0
	}
	return p.plan
}

func (b *bridge) planPersonal(scene *halite.Scene) *planner {
	fleet := scene.Players[b.seat]
	p := &planner{
		plan:  plan{orders: map[halite.ID]halite.Order{}, personal: map[halite.ID]bool{}},
		Scene: scene, fleet: fleet, arriving: map[int]int{}, bank: fleet.Bank,
	}
	for _, yard := range fleet.Yards {
		if order, given := b.orders[yard.ID]; given {
			p.personal[yard.ID] = true
			p.orderYard(yard, order)
		}
	}
	for _, ship := range fleet.Ships {
		if order, given := b.orders[ship.ID]; given {
			p.personal[ship.ID] = true
			p.orderShip(ship, order)
		}
	}
	for _, ship := range fleet.Ships {
		if goal, bound := b.goals[ship.ID]; bound && !p.personal[ship.ID] {
			p.personal[ship.ID] = true
			p.orderShip(ship, p.towards(ship, goal))
		}
	}
	return p
}

func (p *planner) orderYard(yard halite.Yard, order halite.Order) {
	if p.orders[yard.ID] = order; order == halite.Spawn {
		p.bank -= p.SpawnCost
		p.arriving[yard.Cell]++
	}
}

func (p *planner) orderShip(ship halite.Ship, order halite.Order) {
	if p.orders[ship.ID] = order; order == halite.Convert {
		p.bank -= max(p.ConvertCost-ship.Cargo, 0)
	} else {
		p.arriving[order.From(ship.Cell, p.Size)]++
	}
}

// addAdvice places the pilot's ships that can go as advised, and then finds room
// for the rest.
func (p *planner) addAdvice(advised map[halite.ID]halite.Order) {
	var displaced []halite.Ship
	for _, ship := range p.fleet.Ships {
		switch order := advised[ship.ID]; {
		case p.personal[ship.ID]:
		case order == halite.Convert && p.bank+ship.Cargo >= p.ConvertCost,
			order != halite.Convert && (len(p.personal) == 0 || p.arriving[order.From(ship.Cell, p.Size)] == 0):
			p.orderShip(ship, order)
		case len(advised) == 0:
			p.orderShip(ship, halite.Hold) // nobody steers it
		default:
			displaced = append(displaced, ship)
		}
	}
	for _, ship := range displaced {
		p.orderShip(ship, p.towards(ship, ship.Cell))
	}
	for _, yard := range p.fleet.Yards {
		if !p.personal[yard.ID] && advised[yard.ID] == halite.Spawn && p.bank >= p.SpawnCost && p.arriving[yard.Cell] == 0 {
			p.orderYard(yard, halite.Spawn)
		}
	}
}

// towards gives the move that gets nearest to a goal, round the fleet's other
// ships and round rival yards other than the goal.
func (p *planner) towards(ship halite.Ship, goal int) (best halite.Order) {
	least := -1
	for order := halite.Hold; order <= halite.West; order++ {
		cell := order.From(ship.Cell, p.Size)
		cost := distance(cell, goal, p.Size)
		if p.arriving[cell] > 0 || cell != goal && p.rivalYardAt(cell) {
			cost += p.Size
		}
		if least < 0 || cost < least {
			best, least = order, cost
		}
	}
	return best
}

func (p *planner) rivalYardAt(cell int) bool {
	here := func(yard halite.Yard) bool { return yard.Cell == cell }
	return !slices.ContainsFunc(p.fleet.Yards, here) &&
		slices.ContainsFunc(p.Players, func(fleet halite.Fleet) bool { return slices.ContainsFunc(fleet.Yards, here) })
}

func distance(a, b, size int) int {
	rows, columns := (a/size-b/size+size)%size, (a%size-b%size+size)%size
	return min(rows, size-rows) + min(columns, size-columns)
}
