package hextest

import (
	"math/rand/v2"
	"testing"

	"github.com/agon/agon/rules"
)

// BenchmarkGame plays whole random games through the State, setup included.
func BenchmarkGame(b *testing.B, game *rules.Game) {
	random, moves := rand.New(rand.NewPCG(1, 2)), 0
	for b.Loop() {
		state, err := game.Start(rules.Config{Names: []string{"red", "blue"}})
		for ; err == nil && !state.Over(); moves++ {
			position := View(state)
			err = state.Play(position.ToMove, &position.Legal[random.IntN(len(position.Legal))])
			state.Advance()
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(moves), "ns/move")
}
