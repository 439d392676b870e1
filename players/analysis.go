package players

import (
	"context"
	"time"

	"github.com/agon/agon/rules"
)

// An Analyst judges positions of a two-seat game without secrets, for the seat
// to move. It thinks for at most the given time.
type Analyst func(ctx context.Context, observation rules.Observation, think time.Duration) Analysis

// An Analysis is an Analyst's opinion.
type Analysis struct {
	Best rules.Action // nil when the game is over
	// Value runs from -1, lost for the seat to move, to 1, won.
	Value float64
	// Proven says that Value is exactly 1 or -1, whatever either side does.
	Proven bool
}
