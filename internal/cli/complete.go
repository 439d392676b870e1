package cli

import (
	"github.com/spf13/cobra"

	"github.com/agon/agon/internal/match/seats"
)

func (a *app) completeGame(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var words []cobra.Completion
	if len(args) == 0 {
		for _, game := range a.games {
			words = append(words, cobra.CompletionWithDesc(game.Name, game.Summary))
		}
	}
	return words, cobra.ShellCompDirectiveNoFileComp
}

func (a *app) completeGameAndSeats(command *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return a.completeGame(command, args, typed)
	}
	game, err := a.games.Find(args[0])
	if err != nil || a.configure(command.Flags()) != nil || a.roster == nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	words := []cobra.Completion{string(seats.Human), string(seats.Remote)}
	for _, strategy := range game.Strategies {
		words = append(words, cobra.CompletionWithDesc(strategy.Name, strategy.Help))
	}
	for _, spec := range a.roster.Listed(game) {
		words = append(words, spec.Name)
	}
	return words, cobra.ShellCompDirectiveNoFileComp
}

func (a *app) completeOptions(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var words []cobra.Completion
	if len(args) > 0 {
		if game, err := a.games.Find(args[0]); err == nil {
			for _, option := range game.Options {
				words = append(words, cobra.CompletionWithDesc(option.Name+"=", option.Help))
			}
		}
	}
	return words, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}

func (a *app) completeLineups(command *cobra.Command, _ []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var words []cobra.Completion
	if a.configure(command.Flags()) == nil {
		for _, listed := range a.roster.File.Lineups {
			words = append(words, cobra.CompletionWithDesc(listed.Name, listed.Game))
		}
	}
	return words, cobra.ShellCompDirectiveNoFileComp
}
