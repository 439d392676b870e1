package rating

import (
	"context"
	"math"

	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/internal/text"
)

// Load gathers the results of stored matches; Rate then gives a leaderboard. The
// filter should name one game. A Rating's Key is the Identity of a person or a
// group, and everyone else goes by name. A seat that was put out comes last.
func Load(ctx context.Context, from *store.Store, filter store.Filter) (*Results, error) {
	var (
		results  Results
		finishes []Finish
	)
	keys := map[string]string{}
	err := from.Placings(ctx, filter, func(match []store.Placing) {
		finishes = finishes[:0]
		for _, placing := range match {
			finish := Finish{Key: placing.Identity, Name: placing.Name, Place: placing.Rank}
			if finish.Key == "" {
				if keys[finish.Name] == "" {
					keys[finish.Name] = "name:" + text.Fold(finish.Name)
				}
				finish.Key = keys[finish.Name]
			}
			if placing.Out {
				finish.Place = math.MaxInt32
			}
			finishes = append(finishes, finish)
		}
		results.Add(finishes)
	})
	return &results, err
}
