package cli

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/agon/agon/internal/host/gndserver"
	"github.com/agon/agon/internal/match"
	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/internal/net/gnd"
	"github.com/agon/agon/internal/net/tcp"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/hex"
)

// gndFlags are the part of `agon serve` for the course's clients.
type gndFlags struct {
	address string // "" when --gnd is not given

	flags                 *pflag.FlagSet
	game, opponent, color string
	size                  int
	clock                 timeFlag
}

func addGNDFlags(command *cobra.Command) *gndFlags {
	flags := command.Flags()
	g := &gndFlags{flags: flags}
	flags.StringVar(&g.address, "gnd", "", "serve the Gopher and Dodo course's clients at `ADDR`")
	flags.StringVar(&g.game, "gnd-game", "", "offer them only `GAME` (default: both)")
	flags.StringVar(&g.opponent, "gnd-opponent", "", "seat `SEAT`, such as random or best, against each (default: pair them)")
	flags.StringVar(&g.color, "gnd-color", "alternate", "give that opponent the `COLOR` red or blue, or alternate")
	flags.IntVar(&g.size, "gnd-size", 0, "play on boards of size `N` (default: 6 for Gopher, 4 for Dodo)")
	flags.Var(&g.clock, "gnd-clock", "give each side `TIME` for the game (default: 150s)")
	command.PreRunE = func(*cobra.Command, []string) error { return g.check() }
	return g
}

// check refuses flags that would be ignored.
func (g *gndFlags) check() error {
	for _, name := range []string{"gnd-game", "gnd-opponent", "gnd-color", "gnd-size", "gnd-clock"} {
		if g.flags.Changed(name) && g.address == "" {
			return badInputf("--%s needs --gnd ADDR, such as --gnd 8080", name)
		}
	}
	if g.flags.Changed("gnd-color") && g.opponent == "" {
		return badInputf("--gnd-color is the opponent's; add --gnd-opponent SEAT")
	}
	return nil
}

// serveGND serves until the context ends.
func (a *app) serveGND(ctx context.Context, g *gndFlags, opener *seats.Opener) error {
	service, err := a.gndService(g)
	if err != nil {
		return badInput(err)
	}
	service.Runner = &match.Runner{Opener: opener, Limits: a.limits, Home: &a.home}
	if err := service.Listen(ctx); err != nil {
		return badInput(err)
	}
	return service.Serve(ctx)
}

func (a *app) gndService(g *gndFlags) (*gndserver.Service, error) {
	address, err := tcp.ListenAddress(g.address)
	if err != nil {
		return nil, fmt.Errorf("--gnd: %w", err)
	}
	colors := []string{"red", "blue", "alternate"}
	color, known := text.Find(colors, g.color)
	if !known {
		return nil, text.Unknown("--gnd-color", g.color, colors)
	}
	games := gnd.Games()
	if g.game != "" {
		if _, known := text.Find(games, g.game); !known {
			return nil, text.Unknown("--gnd-game", g.game, games)
		}
		games = []string{g.game}
	}
	lines := log.New(a.stdout, "", 0) // for its lock
	service := &gndserver.Service{
		Address:      address,
		OpponentSeat: map[string]int{"red": hex.Red, "blue": hex.Blue, "alternate": gndserver.Alternate}[color],
		Report:       func(line string) { lines.Print(line) },
	}
	for _, game := range games {
		plan, err := a.gndPlan(g, game)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", game, err)
		}
		service.Plans = append(service.Plans, plan)
	}
	return service, nil
}

func (a *app) gndPlan(g *gndFlags, game string) (seats.Plan, error) {
	var opponent []string
	if g.opponent != "" {
		opponent = []string{g.opponent}
	}
	options := map[string]any{}
	if g.flags.Changed("gnd-size") {
		options["size"] = g.size
	}
	plan, err := a.roster.Plan(game, opponent, options)
	if err != nil {
		return seats.Plan{}, err
	}
	for _, spec := range plan.Seats {
		if spec.Attended() {
			return seats.Plan{}, fmt.Errorf("--gnd-opponent cannot be %s; choose a strategy or a program", spec.Kind)
		}
	}
	if g.flags.Changed("gnd-clock") {
		plan.Time = &rules.Limits{Clock: time.Duration(g.clock)}
	}
	return plan, nil
}
