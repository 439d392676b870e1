// Package kits lists each game's board, and the speed at which it is watched.
package kits

import (
	"github.com/agon/agon/tui/board"
	"github.com/agon/agon/tui/hex"
)

// A Kit is a game's board and pace.
type Kit struct {
	board.Kit
	// FPS is how many frames a second an eye can follow. A frame is one turn, or,
	// with Rounds, one turn of each seat.
	FPS    float64
	Rounds bool
	// Preview is how many turns of random play give a telling picture.
	Preview int
}

// For gives a game's kit. A game that has none gets a list of its players.
func For(game string) Kit {
	switch game {
	case "poker":
		return Kit{Kit: roster(), FPS: 1.5, Preview: 12}
	case "gopher":
		return Kit{Kit: hex.Kit(), FPS: 2, Preview: 24}
	case "dodo":
		return Kit{Kit: hex.Kit(), FPS: 2, Preview: 12}
	case "life":
		return Kit{Kit: roster(), FPS: 60, Preview: 200}
	case "lighthouses":
		return Kit{Kit: roster(), FPS: 20, Rounds: true, Preview: 600}
	case "halite":
		return Kit{Kit: roster(), FPS: 6, Preview: 60}
	}
	return Kit{Kit: roster(), FPS: 2}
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
