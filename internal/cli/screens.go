package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/internal/tui"
	"github.com/agon/agon/internal/tui/desk"
	"github.com/agon/agon/net/wire"
	"github.com/agon/agon/referee/record"
)

// screenFlags are those of a command that opens the app.
type screenFlags struct {
	*matchFlags
	fps float64
}

func (a *app) addScreenFlags(command *cobra.Command) *screenFlags {
	s := &screenFlags{matchFlags: a.addMatchFlags(command)}
	s.flags.Float64Var(&s.fps, "fps", 0, "show `N` turns a second, or in Lighthouses rounds; 0 for full speed (default: by game)")
	markSettings(s.flags, "fps")
	return s
}

// hide keeps flags out of the help, where they would only distract.
func (s *screenFlags) hide(names ...string) {
	for _, name := range names {
		s.flags.Lookup(name).Hidden = true
	}
}

// addScreens makes the root command open the app, and adds play and replay.
func (a *app) addScreens(root *cobra.Command) {
	flags := a.addScreenFlags(root)
	flags.hide("seed", "set", "lineup", "move-time", "clock", "record", "logs", "python", "listen", "gnd", "fps")
	root.ValidArgsFunction = nil
	root.RunE = func(command *cobra.Command, _ []string) error {
		if flags.lineup != "" || len(flags.settings) > 0 {
			return a.play(command.Context(), flags, nil)
		}
		screens, err := a.screens(flags, "agon run GAME SEAT... plays a match without one")
		if err != nil {
			return err
		}
		return screens.Home(command.Context())
	}
	root.AddCommand(a.playCommand(), a.replayCommand())
}

func (a *app) playCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "play GAME [SEAT...]",
		Short:   "Play or watch a match on screen",
		Long:    "Play or watch a match on screen. With no seats, you play against best.",
		GroupID: groupPlay,
		Example: `  agon play gopher
  agon play poker human human EVBot 'exec:python3 bot.py'
  agon play life best random random random --fps 120
  agon play --lineup friday`,
	}
	flags := a.addScreenFlags(command)
	flags.addForkFlags()
	command.RunE = func(command *cobra.Command, args []string) error { return a.play(command.Context(), flags, args) }
	return command
}

func (a *app) play(ctx context.Context, flags *screenFlags, args []string) error {
	plan, err := a.plan(flags.matchFlags, args)
	if err == nil && len(plan.Seats) == 0 {
		rivals := slices.Repeat([]string{"best"}, plan.Game.Seats.Default-1)
		plan, err = a.plan(flags.matchFlags, append([]string{plan.Game.Name, string(seats.Human)}, rivals...))
	}
	if err != nil {
		return err
	}
	screens, err := a.screens(flags, "agon run plays a match without one")
	if err != nil {
		return err
	}
	err = screens.Play(ctx, plan)
	if _, refused := errors.AsType[*tui.SetupError](err); refused {
		return badInput(err)
	}
	return err
}

func (a *app) replayCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "replay FILE",
		Short:   "Watch a record or a Kaggle episode, turn by turn",
		GroupID: groupStudy,
		Args:    takes(1, 1),
		Example: `  agon run dodo best random --record match.jsonl
  agon replay match.jsonl`,
	}
	flags := a.addScreenFlags(command)
	flags.hide("seed", "set", "lineup", "move-time", "clock", "record", "logs", "python", "listen", "gnd")
	command.ValidArgsFunction = nil
	command.RunE = func(command *cobra.Command, args []string) error {
		replay, game, err := a.openReplay(command.Context(), args[0])
		if err != nil {
			return err
		}
		screens, err := a.screens(flags, "agon verify checks a record and agon export draws it without one")
		if err != nil {
			return err
		}
		return screens.Replay(command.Context(), game, replay)
	}
	return command
}

// screens gives the app, or says what to do instead where there is no terminal.
func (a *app) screens(flags *screenFlags, instead string) (tui.App, error) {
	if !(flags.fps >= 0) || math.IsInf(flags.fps, 0) || flags.fps > 0 && flags.fps < 0.01 {
		return tui.App{}, badInputf("--fps must be 0.01 or more, or 0 for full speed")
	}
	if !isTerminal(a.stdout) || !isTerminal(os.Stdin) || os.Getenv("TERM") == "dumb" {
		return tui.App{}, badInputf("the app needs a terminal; %s", instead)
	}
	screens := tui.App{Desk: &desk.Desk{
		Opener: func() *seats.Opener { return a.opener(flags.matchFlags) },
		Seed:   func(number int) uint64 { return flags.seed() + uint64(number) },
		Files:  flags.files,
		Time:   flags.time(),
	}}
	screens.Desk.Use(a.roster)
	if flags.flags.Changed("fps") {
		screens.FPS = &flags.fps
	}
	return screens, nil
}

// files numbers the files of each match after the first, so that a rematch
// replaces nothing.
func (s *screenFlags) files(game string, number int) record.Files {
	files, suffix := record.Files{Record: s.record, Logs: s.logs}, ""
	if number > 0 {
		suffix = fmt.Sprint("-", number+1)
	}
	if s.logs != "" && number > 0 {
		files.Logs = filepath.Join(s.logs, game+suffix)
	}
	switch {
	case s.record == "":
	case isFolder(s.record):
		files.Record = filepath.Join(s.record, game+time.Now().Format("-20060102-150405")+suffix+".jsonl.gz")
	case number > 0:
		folder, name := filepath.Split(s.record)
		stem, _, _ := strings.Cut(name, ".")
		files.Record = folder + stem + suffix + name[len(stem):]
	}
	return files
}

// playAsPerson plays one match for `agon bot human`.
func (a *app) playAsPerson(ctx context.Context, bot wire.Bot, stream io.ReadWriter) error {
	return tui.Away(ctx, a.games, bot, stream)
}
