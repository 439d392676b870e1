// Package games is the one list of games. A new game is one line here.
package games

import (
	"github.com/agon/agon/internal/games/catalog"
	haliteboard "github.com/agon/agon/internal/tui/boards/halite"
	hexboard "github.com/agon/agon/internal/tui/boards/hex"
	lifeboard "github.com/agon/agon/internal/tui/boards/life"
	lighthousesboard "github.com/agon/agon/internal/tui/boards/lighthouses"
	pokerboard "github.com/agon/agon/internal/tui/boards/poker"
	"github.com/agon/agon/players"
	dodobots "github.com/agon/agon/players/dodo"
	gopherbots "github.com/agon/agon/players/gopher"
	halitebots "github.com/agon/agon/players/halite"
	lifebots "github.com/agon/agon/players/life"
	lighthousesbots "github.com/agon/agon/players/lighthouses"
	pokerbots "github.com/agon/agon/players/poker"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/dodo"
	"github.com/agon/agon/rules/gopher"
	"github.com/agon/agon/rules/halite"
	"github.com/agon/agon/rules/life"
	"github.com/agon/agon/rules/lighthouses"
	"github.com/agon/agon/rules/poker"
	"github.com/agon/agon/tui/board"
)

type entry struct {
	rules      *rules.Game
	strategies []players.Strategy
	analyst    players.Analyst
	board      board.Kit
}

func list() []entry {
	return []entry{
		{poker.Game(), pokerbots.Strategies(), nil, pokerboard.Kit()},
		{gopher.Game(), gopherbots.Strategies(), gopherbots.Analyst(), hexboard.Kit()},
		{dodo.Game(), dodobots.Strategies(), dodobots.Analyst(), hexboard.Kit()},
		{life.Game(), lifebots.Strategies(), nil, lifeboard.Kit()},
		{lighthouses.Game(), lighthousesbots.Strategies(), nil, lighthousesboard.Kit()},
		{halite.Game(), halitebots.Strategies(), nil, haliteboard.Kit()},
	}
}

// Catalog gives each game's rules and strategies, in menu order.
func Catalog() catalog.Catalog {
	var games catalog.Catalog
	for _, game := range list() {
		games = append(games, catalog.Game{Game: game.rules, Strategies: game.strategies, Analyst: game.analyst})
	}
	return games
}

// Boards gives each game's board, by the game's name.
func Boards() map[string]board.Kit {
	boards := map[string]board.Kit{}
	for _, game := range list() {
		boards[game.rules.Name] = game.board
	}
	return boards
}
