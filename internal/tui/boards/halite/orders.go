package halite

import "github.com/agon/agon/rules/halite"

const noShipHere = "No ship of yours here: try tab."

func (m *model) ownShip() (halite.Ship, bool) {
	ship, seat, found := m.shipAt(m.cursor)
	return ship, found && seat == m.bridge.seat
}

func (m *model) ownYard() (halite.Yard, bool) {
	yard, seat, found := m.yardAt(m.cursor)
	return yard, found && seat == m.bridge.seat
}

func (m *model) orderShip(order halite.Order) {
	ship, own := m.ownShip()
	_, onYard := m.ownYard()
	switch {
	case !own:
		m.notice = noShipHere
	case order == halite.Convert && onYard:
		m.notice = "There is a yard here already."
	default:
		m.give(ship.ID, order)
	}
}

// toggleSpawn reverses what the yard was going to do, whoever said so.
func (m *model) toggleSpawn() {
	switch yard, own := m.ownYard(); {
	case !own:
		m.notice = "No yard of yours here: try tab."
	case m.bridge.plan(m.scene).orders[yard.ID] == halite.Spawn:
		m.give(yard.ID, halite.Hold)
	default:
		m.give(yard.ID, halite.Spawn)
	}
}

// give refuses an order that the bank cannot pay for, which the rules would
// ignore without a word.
func (m *model) give(unit halite.ID, order halite.Order) {
	b := m.bridge
	former, had := b.orders[unit]
	b.orders[unit] = order
	left := b.planPersonal(m.scene).bank
	if left >= 0 {
		delete(b.goals, unit)
		return
	}
	if m.notice, b.orders[unit] = "Your bank is "+amountText(-left)+" short.", former; !had {
		delete(b.orders, unit)
	}
}

func (m *model) pick() {
	if ship, own := m.ownShip(); own {
		m.picked = ship.ID
	} else {
		m.notice = noShipHere
	}
}

func (m *model) send() {
	delete(m.bridge.orders, m.picked)
	m.bridge.goals[m.picked] = m.cursor
	m.following, m.picked = m.picked, 0
	m.follow()
}

// release hands the units under the cursor back to the pilot.
func (m *model) release() {
	if ship, own := m.ownShip(); own {
		delete(m.bridge.orders, ship.ID)
		delete(m.bridge.goals, ship.ID)
	}
	if yard, own := m.ownYard(); own {
		delete(m.bridge.orders, yard.ID)
	}
}
