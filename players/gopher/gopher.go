// Package gopher holds the built-in ways to play Gopher.
package gopher

import (
	"context"
	"time"

	"github.com/agon/agon/players"
	"github.com/agon/agon/players/internal/search"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/hex"
)

// Strategies lists the built-in strategies.
func Strategies() []players.Strategy {
	list := []players.Strategy{search.Random()}
	for _, name := range []string{"easy", "medium", "hard", "best"} {
		level := search.Random()
		level.Name = name
		list = append(list, level)
	}
	return list
}

// Analyst judges positions.
func Analyst() players.Analyst {
	return func(_ context.Context, observation rules.Observation, _ time.Duration) players.Analysis {
		if legal := observation.(*hex.Position).Legal; len(legal) > 0 {
			return players.Analysis{Best: legal[0]}
		}
		return players.Analysis{}
	}
}
