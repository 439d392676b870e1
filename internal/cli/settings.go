package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/agon/agon/internal/match/lineup"
	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/limits"
)

const settingMark = "agon-setting"

// markSettings lets an AGON_* variable, or else the lineup file, give these
// flags a value when the command line does not.
func markSettings(flags *pflag.FlagSet, names ...string) {
	for _, name := range names {
		flags.Lookup(name).Annotations = map[string][]string{settingMark: nil}
	}
}

// addPlayersFlag makes a command read the lineup file into app.roster.
func addPlayersFlag(command *cobra.Command) {
	command.Flags().String("players", "", "read players and lineups from `FILE` (default ./players.yaml)")
	markSettings(command.Flags(), "players")
}

// prepare runs before every command: flags beat variables, which beat the file.
func (a *app) prepare(command *cobra.Command, _ []string) error {
	err := a.configure(command.Flags())
	a.running = true
	return badInput(err)
}

func (a *app) configure(flags *pflag.FlagSet) error {
	if err := fillSettings(flags, fromEnvironment); err != nil {
		return err
	}
	// Limits add up, so that a variable and a flag can each raise one.
	raised, _ := flags.GetStringArray("limit")
	raised = append(strings.FieldsFunc(os.Getenv("AGON_LIMIT"), func(r rune) bool { return r == ',' }), raised...)
	if err := a.setLimits(raised); err != nil || flags.Lookup("players") == nil {
		return err
	}
	file, err := lineup.Load(flags.Lookup("players").Value.String(), a.limits)
	if err != nil {
		return err
	}
	err = fillSettings(flags, func(name string) (string, string) {
		return strings.Join(file.Settings[name], ""), strings.ReplaceAll(name, "-", "_")
	})
	if err != nil {
		return file.Wrap(err)
	}
	if err := a.setLimits(append(file.Settings["limit"], raised...)); err != nil {
		return err
	}
	a.roster, err = seats.NewRoster(file, a.games, a.limits)
	return err
}

func (a *app) setLimits(settings []string) error {
	a.limits = limits.Input{}
	for _, setting := range settings {
		if err := a.limits.Set(setting); err != nil {
			return err
		}
	}
	return nil
}

func fromEnvironment(name string) (value, source string) {
	variable := "AGON_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
	return os.Getenv(variable), variable
}

func fillSettings(flags *pflag.FlagSet, lookUp func(name string) (value, source string)) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if _, marked := flag.Annotations[settingMark]; !marked || flag.Changed || err != nil {
			return
		}
		if value, source := lookUp(flag.Name); value != "" {
			if err = flags.Set(flag.Name, value); err != nil {
				err = fmt.Errorf("%s: %w", source, err)
			}
		}
	})
	return err
}
