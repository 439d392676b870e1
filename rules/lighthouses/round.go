package lighthouses

import "slices"

// This file is the rulebook: the steps of a round, in order.

func (s *state) beginRound() {
	s.round++ // which grows the field
	s.collect()
	s.takeKeys()
	s.decay()
	s.giveTurn(0)
}

func (s *state) collect() {
	for seat := range s.players {
		p, crowd := &s.players[seat], 0
		for other := range s.players {
			if s.players[other].position == p.position {
				crowd++
			}
		}
		p.energy += s.field.energy(p.position, s.round) / crowd
	}
	for seat := range s.players {
		s.field.empty(s.players[seat].position, s.round)
	}
}

func (s *state) takeKeys() {
	for seat := range s.players {
		if i, found := s.island.LighthouseAt(s.players[seat].position); found {
			s.players[seat].keys[i] = true
		}
	}
}

func (s *state) decay() {
	for i := range s.lighthouses {
		s.drain(&s.lighthouses[i], Decay)
	}
}

// perform carries out an action that has been checked.
func (s *state) perform(seat int, action Action) {
	switch p := &s.players[seat]; action.Command {
	case Move:
		p.position = p.position.Add(action.Step)
	case Attack:
		spent := min(action.Energy, p.energy)
		p.energy -= spent
		s.attack(seat, s.lighthouseAt(p.position), spent)
	case Connect:
		key, _ := s.island.LighthouseAt(action.Destination)
		p.keys[key] = false
		s.link(s.lighthouseAt(p.position), &s.lighthouses[key])
	case Pass:
	}
}

func (s *state) lighthouseAt(p Point) *Lighthouse {
	i, _ := s.island.LighthouseAt(p)
	return &s.lighthouses[i]
}

func (s *state) attack(seat int, l *Lighthouse, energy int) {
	if l.Owner != seat {
		energy -= s.drain(l, energy)
	}
	if energy == 0 {
		return
	}
	if l.Owner == Nobody {
		l.Owner = seat
		s.players[seat].income += LighthousePoints
	}
	l.Energy += energy
}

// drain takes up to this much energy from a lighthouse, frees it if none is
// left, and says how much it took.
func (s *state) drain(l *Lighthouse, energy int) int {
	taken := min(energy, l.Energy)
	if l.Energy -= taken; l.Energy == 0 && l.Owner != Nobody {
		for len(l.Connections) > 0 {
			s.unlink(l, s.lighthouseAt(l.Connections[0]))
		}
		s.players[l.Owner].income -= LighthousePoints
		l.Owner = Nobody
	}
	return taken
}

func (s *state) link(a, b *Lighthouse) {
	s.players[a.Owner].income += s.linkIncome(a, b)
	a.Connections = slices.Insert(a.Connections, a.slotFor(b), b.Position)
	b.Connections = slices.Insert(b.Connections, b.slotFor(a), a.Position)
}

func (s *state) unlink(a, b *Lighthouse) {
	s.players[a.Owner].income -= s.linkIncome(a, b)
	a.Connections = slices.Delete(a.Connections, a.slotFor(b), a.slotFor(b)+1)
	b.Connections = slices.Delete(b.Connections, b.slotFor(a), b.slotFor(a)+1)
}

// slotFor is where the other lighthouse is, or belongs, among the connections.
func (l *Lighthouse) slotFor(other *Lighthouse) int {
	slot, _ := slices.BinarySearchFunc(l.Connections, other.Position, byColumn)
	return slot
}

// linkIncome is what a link scores each round, with the triangles that it closes.
func (s *state) linkIncome(a, b *Lighthouse) int {
	income := LinkPoints
	for _, corner := range a.Connections {
		if slices.Contains(b.Connections, corner) {
			income += s.island.Area(a.Position, b.Position, corner)
		}
	}
	return income
}

func (s *state) endRound() {
	for seat := range s.players {
		s.players[seat].score += s.players[seat].income
	}
	s.chart()
	if s.over = s.round == s.rounds; !s.over {
		s.beginRound()
	}
}
