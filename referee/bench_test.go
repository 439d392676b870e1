package referee_test

import (
	"testing"

	"github.com/agon/agon/internal/games"
	"github.com/agon/agon/referee"
)

// BenchmarkDecision times whole matches of random seats on the games' own clocks.
// The figure holds the rules and the strategy too, so it bounds the referee's
// own cost from above.
func BenchmarkDecision(b *testing.B) {
	for name, seats := range map[string]int{"gopher": 2, "dodo": 2, "poker": 6, "lighthouses": 4} {
		game, _ := games.Catalog().Find(name)
		random, _ := game.Strategy("random")
		b.Run(name, func(b *testing.B) {
			decisions := 0
			for seed := uint64(0); b.Loop(); seed++ {
				config := referee.Config{Game: game.Game, Seed: seed}
				for range seats {
					config.Seats = append(config.Seats, referee.Seat{Player: random.Player(nil), Name: "random"})
				}
				match, err := referee.New(config)
				if err == nil {
					_, err = match.Run(b.Context())
				}
				if err != nil {
					b.Fatal(err)
				}
				for _, seat := range match.Progress().Seats {
					decisions += seat.Replies
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(decisions), "ns/decision")
		})
	}
}
