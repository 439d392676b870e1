package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/viper"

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

func addPythonFlag(flags *pflag.FlagSet, python *string) {
	flags.StringVar(python, "python", "", "run kaggle: and cholerama: seats with this `INTERPRETER`")
	markSettings(flags, "python")
}

// prepare runs before every command: flags beat variables, which beat the file.
func (a *app) prepare(command *cobra.Command, _ []string) error {
	err := a.configure(command.Flags())
	a.running = true
	return badInput(err)
}

func (a *app) configure(flags *pflag.FlagSet) error {
	settings := viper.New()
	settings.SetEnvPrefix("agon")
	settings.SetEnvKeyReplacer(strings.NewReplacer("-", "_"))
	settings.AutomaticEnv()
	// Limits add up, so that the file, a variable and a flag can each raise one.
	raised, _ := flags.GetStringArray("limit")
	raised = append(strings.FieldsFunc(settings.GetString("limit"), func(r rune) bool { return r == ',' }), raised...)
	if err := cmp.Or(settings.BindPFlags(flags), a.setLimits(raised)); err != nil {
		return err
	}
	if flags.Lookup("players") == nil {
		return apply(settings, flags)
	}
	file, err := lineup.Load(settings.GetString("players"), a.limits)
	if err != nil {
		return err
	}
	if err := cmp.Or(settings.MergeConfigMap(file.Settings), a.setLimits(append(file.Limits, raised...)), apply(settings, flags)); err != nil {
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

// apply hands each setting to its flag, which parses and keeps it.
func apply(settings *viper.Viper, flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if _, marked := flag.Annotations[settingMark]; !marked || flag.Changed || !settings.IsSet(flag.Name) || err != nil {
			return
		}
		if err = flags.Set(flag.Name, settings.GetString(flag.Name)); err != nil {
			key := strings.ReplaceAll(flag.Name, "-", "_")
			err = fmt.Errorf("AGON_%s, or %s in the lineup file: %w", strings.ToUpper(key), key, err)
		}
	})
	return err
}
