// Package life holds the built-in strategies of Life.
package life

import (
	"github.com/agon/agon/players"
)

// Strategies lists the built-in ways to play Life.
func Strategies() []players.Strategy {
	return []players.Strategy{
		templateStrategy(),
		sowerStrategy("easy"), sowerStrategy("medium"), sowerStrategy("hard"), sowerStrategy("best"),
		patternStrategy(),
	}
}
