package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/agon/agon/internal/contest/rating"
	"github.com/agon/agon/internal/contest/schedule"
	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/internal/match"
	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/limits"
	"github.com/agon/agon/rules"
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
	// Repeated counts the games that were left out, in pairs, for repeating an earlier one.
	Repeated int

	seen       map[playedGame]bool
	stale      int       // pairs in a row that were left out
	lastReason [2]string // for a forfeit
}

// A playedGame is a game's moves, and who made them.
type playedGame struct {
	fingerprint int64
	seats       string
}

// mostStale is how many repeated pairs in a row show that no new game will come.
const mostStale = 50

// NewComparison readies a definition's first two entrants to be compared. Unless an
// opening is given, it uses what the game has to make each seed another match.
func NewComparison(d Definition, opening *int, games catalog.Catalog, bounds limits.Input) (*Setting, error) {
	game, err := games.Find(d.Game)
	if err != nil {
		return nil, err
	}
	options := rules.Options{}
	maps.Copy(options, game.Varied)
	maps.Copy(options, d.Options)
	d.Options, d.Seats, d.Opening = options, len(d.Entrants), *cmp.Or(opening, new(0))
	setting, err := d.Settle(games, bounds)
	if err == nil && opening == nil && setting.Enumerable && setting.checkOpenings() == nil {
		setting.Opening = match.UsualOpening
	}
	return setting, err
}

// Exhausted reports whether the two keep playing games that they have played before.
func (c *Comparison) Exhausted() bool { return c.stale >= mostStale }

// A BrokenError says that an entrant did not play, so there is nothing to compare.
type BrokenError struct{ error }

var errDecided = errors.New("the comparison is decided")

// Run plays pairs until there is a verdict, no new game or MaxPairs is reached, and tells
// counted of each game. Pairs count in the order that they were dealt: otherwise
// short games would count first, and the verdict would depend on the machine.
func (c *Comparison) Run(ctx context.Context, setting *Setting, arena Arena, counted func(store.Summary)) error {
	var dealt atomic.Int64
	next := func() (schedule.Pairing, bool) {
		number := int(dealt.Add(1) - 1)
		return pairedGame(setting, number), number/2 < c.MaxPairs
	}
	c.seen = map[playedGame]bool{}
	early := map[int]store.Summary{}
	err := playAll(ctx, arena, next, func(batch []Outcome) error {
		for _, outcome := range batch {
			early[outcome.Number] = outcome.Summary
		}
		for {
			number := 2*c.Played() + c.Repeated
			pair := [2]store.Summary{early[number], early[number+1]}
			if pair[0].Seats == nil || pair[1].Seats == nil {
				return nil
			}
			for _, game := range pair {
				delete(early, game.Number)
				if at := slices.IndexFunc(game.Seats, func(s store.Seat) bool { return s.Out() && s.OutTurn == 0 }); at >= 0 {
					return BrokenError{fmt.Errorf("there is no verdict, as %s does not start: %s", game.Seats[at].Name, game.Seats[at].Reason)}
				}
				counted(game)
			}
			if c.countPair(setting, pair); c.Verdict() != rating.Undecided || c.Exhausted() {
				return errDecided
			}
		}
	})
	if err != nil && !errors.Is(err, errDecided) {
		return err
	}
	for entrant, forfeits := range c.Forfeits {
		if forfeits > 0 && forfeits == c.Games.Matches() {
			return BrokenError{fmt.Errorf("there is no verdict, as %s forfeited every game: %s", setting.Entrants[entrant].Name, c.lastReason[entrant])}
		}
	}
	return nil
}

func (c *Comparison) countPair(setting *Setting, pair [2]store.Summary) {
	var games [2]playedGame
	for i, game := range pair {
		games[i] = playedGame{game.Fingerprint, fmt.Sprint(pairedGame(setting, game.Number).Seats)}
	}
	if c.seen[games[0]] || c.seen[games[1]] {
		c.Repeated, c.stale = c.Repeated+len(pair), c.stale+1
		return
	}
	c.seen[games[0]], c.seen[games[1]], c.stale = true, true, 0
	c.Add(c.count(setting, pair[0]) + c.count(setting, pair[1]))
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
		if c.Faults[entrant] += rivals[entrant].Faults; rivals[entrant].Out() {
			c.Forfeits[entrant], c.lastReason[entrant] = c.Forfeits[entrant]+1, rivals[entrant].Reason
		}
	}
	if rivals[0].Compare(rivals[1].SeatResult) == 0 {
		c.Games.Draws++
		return 1
	}
	return c.Games.Count(rivals[0], rivals[1])
}
