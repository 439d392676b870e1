package poker

import (
	"slices"

	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/poker"
)

// A diary gives a seat across the network the charts and log that a single
// observation lacks.
type diary struct {
	round   int
	history rules.History
	events  []poker.Event
}

func scenes(players.Start) func(rules.Observation) rules.Scene {
	return new(diary).scene
}

func (d *diary) scene(observation rules.Observation) rules.Scene {
	const keptEvents = 128
	seen, ok := observation.(*poker.Observation)
	if !ok {
		return nil
	}
	scene := poker.SceneOf(seen)
	if scene.Round != d.round || scene.Phase == poker.Over {
		worth := make([]float64, len(scene.Players))
		for seat, player := range scene.Players {
			worth[seat] = float64(player.Bankroll - player.Debt)
		}
		d.round = scene.Round
		d.history.Add(worth)
	}
	for _, event := range scene.Events {
		known := func(e poker.Event) bool {
			return e.Kind == event.Kind && e.Round == event.Round && e.Auction == event.Auction
		}
		if !slices.ContainsFunc(d.events, known) {
			d.events = append(d.events, event)
		}
	}
	d.events = d.events[max(len(d.events)-keptEvents, 0):]
	scene.History, scene.Events = d.history.Series(), slices.Clone(d.events)
	return scene
}
