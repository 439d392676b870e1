// This is agon with Nim as a seventh game, for the test that takes it everywhere.
package main

import (
	"os"

	"github.com/agon/agon/internal/cli"
	"github.com/agon/agon/internal/games"
	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/internal/testing/nim"
	"github.com/agon/agon/internal/testing/nim/board"
	"github.com/agon/agon/internal/testing/nim/bots"
)

func main() {
	os.Exit(cli.Main(append(games.Catalog(), catalog.Game{Game: nim.Game(), Strategies: bots.Strategies(), Board: board.Kit()}), os.Args[1:]))
}
