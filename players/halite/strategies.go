// Package halite holds the built-in strategies for Halite IV.
package halite

import "github.com/agon/agon/players"

// Strategies lists the built-in ways to play.
func Strategies() []players.Strategy {
	return []players.Strategy{
		{Name: "random", Help: "wanders, and builds now and then", New: newRandom},
		{Name: "best", Help: "mines the best cells nearby", New: newGreedy},
	}
}
