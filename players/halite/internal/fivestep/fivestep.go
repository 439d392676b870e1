// Package fivestep plays Halite in five steps a turn, one to a file: convert,
// bounties, destinations, moves and spawn. The method is that of
// github.com/soosten/Halite-Bot, which came about tenth in Kaggle's competition.
package fivestep

import (
	"context"
	"math/rand/v2"

	"github.com/agon/agon/players"
	"github.com/agon/agon/players/halite/internal/assign"
	"github.com/agon/agon/players/halite/internal/sea"
	"github.com/agon/agon/rules"
)

const (
	// openingSteps is how long the bot only mines.
	openingSteps = 50
	// In the last closingTurns nothing is built, and in the last homingTurns
	// every ship hurries home.
	closingTurns = 49
	homingTurns  = 24
)

type bot struct {
	*sea.Position
	random   *rand.Rand
	starting float64 // the halite on the board at the start

	working  []int    // the cells of yards that no rival yard hems in
	bounties []bounty // kept from turn to turn
	voyages  []voyage // by ship

	// Room that each turn reuses.
	paths   sea.Pathfinder
	charts  charts
	problem assign.Problem
	helm    sea.Helm
	goals   []goal
	wishes  []sea.Wishes
	rates   discounts
}

// New readies the strategy for one seat.
func New(start players.Start) players.Mover {
	return &bot{Position: sea.NewPosition(start), random: rand.New(new(rules.NewSource(start.Seed))), starting: float64(start.Options.Int("startingHalite"))}
}

func (b *bot) Move(ctx context.Context, turn players.Turn) rules.Action {
	b.Read(ctx, turn)
	b.convert()
	spawns := b.planSpawns()
	b.placeBounties()
	if b.chooseDestinations(spawns) && b.move() {
		b.spawn(spawns)
	}
	return b.Action
}
