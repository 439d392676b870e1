package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agon/agon/internal/author/checkup"
	"github.com/agon/agon/internal/text"
)

// quotedLength is how much of a message a failed step shows.
const quotedLength = 400

func (a *app) checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check GAME SEAT",
		Short: "Try a bot step by step, and explain each failure",
		Long: `Try a bot against random in the first and the last seat, then with the messages
that a good match never has. A failed step shows what was sent, what came back
and what to try, and gives exit status 1.`,
		GroupID: groupBots,
		Args:    takes(2, 2),
		Example: "  agon check gopher 'exec:python3 bot.py'",
	}
	flags := a.addMatchFlags(command)
	flags.refuse("lineup", "record", "logs")
	command.RunE = func(command *cobra.Command, args []string) error {
		game, err := a.games.Find(args[0])
		if err != nil {
			return badInput(err)
		}
		for len(args) <= game.Seats.Default {
			args = append(args, "random")
		}
		plan, err := a.plan(flags, args)
		if err != nil {
			return err
		}
		check := checkup.Checkup{Plan: plan, Runner: a.runner(flags), Notify: a.notify, Seed: flags.seed(), Report: a.printStep}
		defer check.Runner.Opener.Close()
		fmt.Fprintf(a.stdout, "Checking %s at %s, with --seed %d\n\n", plan.Seats[0].Name, game.Title, check.Seed)
		passed, err := check.Run(command.Context())
		switch {
		case command.Context().Err() != nil:
			return command.Context().Err()
		case err != nil:
			return badInput(err)
		case !passed:
			return errors.New("the bot failed a check")
		}
		_, err = fmt.Fprintln(a.stdout, "\nAll checks passed.")
		return err
	}
	return command
}

func (a *app) printStep(step checkup.Step) {
	fmt.Fprintln(a.stdout, strings.TrimRight(hang(fmt.Sprintf("%-4s  %-27s ", step.Verdict, step.Title), text.Line(step.Detail)), " "))
	field := func(label, value string) {
		if value != "" {
			fmt.Fprintf(a.stdout, "      %-9s %s\n", label, text.Shorten(text.Line(value), quotedLength))
		}
	}
	field("sent", step.Sent)
	field("received", step.Received)
	label := "its log"
	for _, line := range step.Log {
		field(label, line)
		label = ""
	}
	if step.Setting != "" {
		step.Try = strings.TrimSpace(step.Try + " " + remedy(step.Setting) + ".")
	}
	if step.Try != "" {
		fmt.Fprintln(a.stdout, hang("      try       ", step.Try))
	}
}
