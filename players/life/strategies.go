// Package life holds the built-in strategies of Life.
package life

import "github.com/agon/agon/players"

// Strategies lists the built-in ways to play Life.
func Strategies() []players.Strategy {
	return []players.Strategy{
		templateStrategy(),
		sowerStrategy("easy", "Drops an acorn at random whenever it can pay for one", "acorn"),
		sowerStrategy("medium", "Launches a puffer train at random whenever it can pay for one", "puffer"),
		championStrategy("hard", "Saves up for a spacefiller, and finds a time and place for it by simulation", 300, false),
		championStrategy("best", "Plans a spacefiller by simulation, clears its way, and shoots at rivals", 2500, true),
		patternStrategy(),
	}
}
