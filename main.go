// Command agon is a terminal game client and referee for six contest games.
package main

import (
	"os"

	"github.com/agon/agon/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
