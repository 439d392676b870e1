package tournament

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/agon/agon/internal/contest/rating"
	"github.com/agon/agon/internal/contest/schedule"
	"github.com/agon/agon/internal/store"
)

// A Comparison tries a setting's first entrant, the new one, against its second.
// Any further entrants fill the other seats.
type Comparison struct {
	rating.Trial
	MaxPairs int
	// Games counts the new entrant's games against the old.
	Games schedule.Tally
	// Faults and Forfeits are those of the new and of the old.
	Faults, Forfeits [2]int
}

var errDecided = errors.New("the comparison is decided")

// Run plays pairs until there is a verdict or MaxPairs is reached, and tells
// counted of each game. Pairs count in the order that they were dealt: otherwise
// short games would count first, and the verdict would depend on the machine.
func (c *Comparison) Run(ctx context.Context, setting *Setting, arena Arena, counted func(store.Summary)) error {
	var dealt atomic.Int64
	next := func() (schedule.Pairing, bool) {
		number := int(dealt.Add(1) - 1)
		return pairedGame(setting, number), number/2 < c.MaxPairs
	}
	early := map[int]store.Summary{}
	err := playAll(ctx, arena, next, func(batch []Outcome) error {
		for _, outcome := range batch {
			early[outcome.Number] = outcome.Summary
		}
		for {
			number := 2 * c.Played()
			pair := [2]store.Summary{early[number], early[number+1]}
			if pair[0].Seats == nil || pair[1].Seats == nil {
				return nil
			}
			c.Add(c.count(setting, pair[0]) + c.count(setting, pair[1]))
			for _, game := range pair {
				delete(early, game.Number)
				counted(game)
			}
			if c.Verdict() != rating.Undecided {
				return errDecided
			}
		}
	})
	if errors.Is(err, errDecided) {
		return nil
	}
	return err
}

// pairedGame gives one of two games on a seed, between which new and old swap
// seats. At a larger table all move round from pair to pair.
func pairedGame(setting *Setting, number int) schedule.Pairing {
	pair, seats := number/2, make([]int, len(setting.Entrants))
	for entrant := range seats {
		seat := entrant
		if number%2 == 1 && entrant < 2 {
			seat = 1 - entrant
		}
		seats[(seat+pair)%len(seats)] = entrant
	}
	return schedule.Pairing{Number: number, Round: pair + 1, Seed: setting.Seed + uint64(pair), Seats: seats}
}

// count books a game, and gives the new entrant's half points.
func (c *Comparison) count(setting *Setting, game store.Summary) int {
	seats, all := pairedGame(setting, game.Number).Seats, finishes(game)
	var rivals [2]schedule.Finish
	for entrant := range rivals {
		rivals[entrant] = all[slices.Index(seats, entrant)]
		if c.Faults[entrant] += rivals[entrant].Faults; rivals[entrant].Forfeit {
			c.Forfeits[entrant]++
		}
	}
	if rivals[0].Forfeit && rivals[1].Forfeit {
		c.Games.Draws++
		return 1
	}
	return c.Games.Count(rivals[0], rivals[1])
}
