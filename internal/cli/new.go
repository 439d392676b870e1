package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agon/agon/internal/author/starter"
	"github.com/agon/agon/internal/text"
)

func (a *app) newCommand() *cobra.Command {
	var language string
	command := &cobra.Command{
		Use:               "new GAME DIR",
		Short:             "Write a starter bot, with a README and a lineup",
		GroupID:           groupBots,
		Args:              takes(2, 2),
		ValidArgsFunction: a.completeGame,
		Example:           "  agon new dodo mybot --lang python",
		RunE: func(_ *cobra.Command, args []string) error {
			game, err := a.games.Find(args[0])
			if err != nil {
				return badInput(err)
			}
			name, err := starter.Write(game, language, args[1])
			if err != nil {
				return badInput(err)
			}
			_, err = fmt.Fprintf(a.stdout, "Wrote a %s bot in %s. In that folder, try:\n\n  agon check %s %s\n  agon play --lineup watch\n",
				game.Title, text.Line(args[1]), game.Name, name)
			return err
		},
	}
	command.Flags().StringVar(&language, "lang", starter.Languages()[0], "write it in `LANGUAGE`: "+strings.Join(starter.Languages(), ", "))
	_ = command.RegisterFlagCompletionFunc("lang", cobra.FixedCompletions(starter.Languages(), cobra.ShellCompDirectiveNoFileComp))
	return command
}
