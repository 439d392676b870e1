// Command manual writes agon's man pages and shell completions into a folder,
// for a release to pack.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"

	"github.com/agon/agon/internal/cli"
	"github.com/agon/agon/internal/games"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: manual FOLDER")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(folder string) error {
	man, completions := filepath.Join(folder, "man"), filepath.Join(folder, "completions")
	if err := errors.Join(os.MkdirAll(man, 0o777), os.MkdirAll(completions, 0o777)); err != nil {
		return err
	}
	root := cli.Command(games.Catalog())
	root.DisableAutoGenTag = true
	unquoteUsages(root)
	return errors.Join(
		doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "agon", Manual: "agon"}, man),
		root.GenBashCompletionFileV2(filepath.Join(completions, "agon.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_agon")),
		root.GenFishCompletionFile(filepath.Join(completions, "agon.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, "agon.ps1")),
	)
}

// unquoteUsages drops the back quotes that mark a flag's placeholder for --help.
func unquoteUsages(command *cobra.Command) {
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) { _, flag.Usage = pflag.UnquoteUsage(flag) })
	for _, child := range command.Commands() {
		unquoteUsages(child)
	}
}
