// Package lighthouses holds the built-in strategies of Lighthouses.
package lighthouses

import (
	"github.com/agon/agon/players"
)

// Strategies lists the built-in ways to play.
func Strategies() []players.Strategy {
	return []players.Strategy{
		{Name: "random", Help: "Wanders, and sometimes attacks or connects where it happens to stand", New: newWanderer},
		{Name: "best", Help: "Wanders, and sometimes attacks or connects where it happens to stand", New: newWanderer},
	}
}
