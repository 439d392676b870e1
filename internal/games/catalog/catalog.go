// Package catalog looks up games and their strategies by name.
package catalog

import (
	"strings"

	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
)

// A Game is a game's rules with the built-in ways to play it.
type Game struct {
	*rules.Game
	Strategies []players.Strategy
	Analyst    players.Analyst // nil for a game without one
}

// A Catalog lists games in menu order.
type Catalog []Game

// Find looks a game up, ignoring case.
func (c Catalog) Find(name string) (Game, error) {
	for _, game := range c {
		if strings.EqualFold(game.Name, name) {
			return game, nil
		}
	}
	return Game{}, text.Unknown("game", name, c.Names())
}

// Names lists the games' names.
func (c Catalog) Names() []string {
	names := make([]string, len(c))
	for i, game := range c {
		names[i] = game.Name
	}
	return names
}

// Strategy looks a strategy up, ignoring case.
func (g Game) Strategy(name string) (players.Strategy, bool) {
	for _, strategy := range g.Strategies {
		if strings.EqualFold(strategy.Name, name) {
			return strategy, true
		}
	}
	return players.Strategy{}, false
}

// StrategyNames lists the strategies' names.
func (g Game) StrategyNames() []string {
	names := make([]string, len(g.Strategies))
	for i, strategy := range g.Strategies {
		names[i] = strategy.Name
	}
	return names
}
