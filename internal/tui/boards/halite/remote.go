package halite

import (
	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/halite"
)

// scenes charts the banks and fleets for a seat across the network. An
// observation does not say how ships moved or where they sank.
func scenes(start players.Start) func(rules.Observation) rules.Scene {
	settings := halite.SettingsOf(start.Options)
	var banks, fleets rules.History
	return func(observation rules.Observation) rules.Scene {
		seen, ok := observation.(*halite.Observation)
		if !ok {
			return nil
		}
		seen = seen.Clone()
		scene := &halite.Scene{Settings: settings, Step: seen.Step, Halite: seen.Halite, Players: seen.Players}
		scene.Size = seen.Size()
		var ships []float64
		for _, fleet := range seen.Players {
			scene.Scores, ships = append(scene.Scores, fleet.Bank), append(ships, float64(len(fleet.Ships)))
			scene.Headings = append(scene.Headings, make([]halite.Order, len(fleet.Ships)))
		}
		banks.Add(scene.Scores)
		fleets.Add(ships)
		scene.Banks, scene.Fleets = banks.Series(), fleets.Series()
		return scene
	}
}
