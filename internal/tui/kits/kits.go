// Package kits gives each game's board, and the speed at which it is watched.
package kits

import (
	"cmp"

	"github.com/agon/agon/internal/games"
	"github.com/agon/agon/tui/board"
)

// A Kit is a game's board, with the defaults filled in.
type Kit struct{ board.Kit }

// For gives a game's kit. A game that has no board gets a list of its players.
func For(game string) Kit {
	kit := games.Boards()[game]
	if kit.New == nil {
		kit = roster()
	}
	kit.FPS, kit.Preview, kit.Previewer = cmp.Or(kit.FPS, 2), cmp.Or(kit.Preview, 20), cmp.Or(kit.Previewer, "random")
	return Kit{kit}
}

// Rate gives the turns a second of a table that is watched at the usual speed.
func (k Kit) Rate(seats int) float64 {
	if k.Rounds {
		return k.FPS * float64(seats)
	}
	return k.FPS
}
