package halite

import (
	"slices"

	"github.com/agon/agon/rules"
)

// A Scene is what a screen draws. States hand out a pointer to one, the same
// for every audience.
type Scene struct {
	Settings
	Step    int
	Halite  []float64 // by cell
	Players []Fleet   // by seat
	Scores  []float64
	// Headings holds, for each ship of Players, its move in the last turn or Hold.
	Headings [][]Order
	// Wrecks are the units that the last turn destroyed.
	Wrecks []Wreck
	// Banks and Fleets chart each seat's bank and number of ships since the start.
	Banks, Fleets [][]float64
}

// A Wreck is a unit that was destroyed.
type Wreck struct {
	Cell, Seat int
	Cargo      float64
	Yard       bool
}

func (s *state) Scene(rules.Audience) rules.Scene {
	scene := &Scene{
		Settings: s.Settings, Step: s.step, Halite: slices.Clone(s.halite), Players: cloneFleets(s.fleets),
		Scores: s.Scores(), Headings: make([][]Order, len(s.fleets)), Wrecks: slices.Clone(s.wrecks),
		Banks: s.bankHistory.Series(), Fleets: s.fleetHistory.Series(),
	}
	for seat, fleet := range s.fleets {
		for _, ship := range fleet.Ships {
			scene.Headings[seat] = append(scene.Headings[seat], ship.heading)
		}
	}
	return scene
}
