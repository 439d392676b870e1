package lighthouses

const (
	// savingTurns is how long a keeper in a crowd gathers before it spends.
	savingTurns = 150
	// spentTurns is the purse, in turns of gathering, at which a spree is over.
	spentTurns = 8
	// crowdYields is how fast a lighthouse in a crowd is worn down, in yields: it
	// falls once any rival has gathered as much as it holds.
	crowdYields = 2.5
)

// hoards reports whether there are too few lighthouses to go round. Rivals then
// take any weak one at once, so energy is worth more spent all together than bit by bit.
func (s *surveyor) hoards() bool {
	return s.thrifty && s.setup.Seats >= len(s.sites) && len(s.sites) >= 3
}

// A purse decides when a keeper that hoards saves up, and when it spends.
type purse struct {
	spending bool
	saved    int // turns since the last spree
}

func (p *purse) saves(s *surveyor, present *forecast) bool {
	if !s.hoards() || s.rounds-s.round < 2*s.horizon {
		return false
	}
	if p.spending {
		p.spending = present.energy > spentTurns*s.yield || present.mine&present.linked != 0
		p.saved = 0
	} else {
		p.saved++
		p.spending = p.saved >= savingTurns
	}
	return !p.spending
}
