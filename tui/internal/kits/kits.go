// Package kits gives each game's board, and the speed at which it is watched.
package kits

import (
	"cmp"

	"github.com/agon/agon/internal/games"
	"github.com/agon/agon/tui/board"
)

// A Kit is a game's board and pace.
type Kit struct {
	board.Kit
	// FPS is how many frames a second an eye can follow. A frame is one turn, or,
	// with Rounds, one turn of each seat.
	FPS    float64
	Rounds bool
	// Preview is how many turns of a quick strategy, Previewer, give a telling picture.
	Preview   int
	Previewer string
}

// For gives a game's kit. A game that has no board gets a list of its players.
func For(game string) Kit {
	kit, tuned := map[string]Kit{
		"poker":       {FPS: 1.5, Preview: 12},
		"life":        {FPS: 60, Preview: 200},
		"lighthouses": {FPS: 20, Rounds: true, Preview: 600},
		"halite":      {FPS: 6, Preview: 60},
	}[game]
	if !tuned {
		kit = Kit{FPS: 2, Preview: 20}
	}
	kit.Previewer = cmp.Or(kit.Previewer, "random")
	if kit.Kit = games.Boards()[game]; kit.New == nil {
		kit.Kit = roster()
	}
	return kit
}

// Rate gives the turns a second of a table that is watched at the usual speed.
func (k Kit) Rate(seats int) float64 { return k.FPS * float64(k.FrameTurns(seats)) }

// FrameTurns says how many turns make a frame.
func (k Kit) FrameTurns(seats int) int {
	if k.Rounds {
		return seats
	}
	return 1
}
