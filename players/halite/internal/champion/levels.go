package champion

import "math"

// Hard is Tuned with a smaller fleet, and no patience to let halite grow.
func Hard() Style {
	s := Tuned()
	s.FleetShare, s.FarmLevel = 0.06, 0
	return s
}

// Medium is Hard with a smaller fleet again, which does not go hunting.
func Medium() Style {
	s := Hard()
	s.FleetShare, s.OpeningHunt, s.Hunt, s.RaidTurns = 0.025, 0, 0, 0
	return s
}

// Easy has a handful of ships and one shipyard, and never attacks.
func Easy() Style {
	s := Medium()
	s.FleetShare, s.SecondYardShips, s.KillShip, s.KillCargo = 0.008, math.Inf(1), 0, 0
	return s
}
