// Command agon is a terminal game client and referee for six contest games.
package main

import (
	"os"

	"github.com/agon/agon/internal/cli"
	"github.com/agon/agon/internal/games"
)

func main() { os.Exit(cli.Main(games.Catalog(), os.Args[1:])) }
