package cli

import (
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/agon/agon/internal/contest/cluster"
	"github.com/agon/agon/internal/contest/schedule"
	"github.com/agon/agon/internal/contest/tournament"
	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/internal/programs/process"
	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/internal/text"
)

func (a *app) newTournament(ctx context.Context, in *store.Store, f *tournamentFlags, args []string, report *tournamentReport) (*tournament.Tournament, error) {
	plan, err := a.planEntrants(f, args)
	if err != nil {
		return nil, badInput(err)
	}
	d, err := tournament.Define(plan, f.seed(), a.limits)
	if err != nil {
		return nil, err
	}
	if err := f.shape(&d, plan.Game); err != nil {
		return nil, badInput(err)
	}
	setting, err := d.Settle(a.games, a.limits)
	if err != nil {
		return nil, badInput(err)
	}
	if d.Name, err = a.tournamentName(f, d.Game); err != nil {
		return nil, err
	}
	if d.Python = f.python; filepath.Base(d.Python) != d.Python && d.Python != "" {
		if d.Python, err = filepath.Abs(d.Python); err != nil {
			return nil, err
		}
	}
	d.Secret, d.Build, d.Unrated = cluster.NewSecret(), version(), f.unrated
	t, err := tournament.New(ctx, in, d)
	if err == nil && setting.Enumerable && !f.flags.Changed("opening") && d.Rounds > 1 && d.Format != schedule.Swiss {
		report.notify("Bots that use no chance will play the same games in every round; --opening 4 varies them.")
	}
	return t, err
}

// planEntrants gathers the seats given and the entries, or else the file's bots.
func (a *app) planEntrants(f *tournamentFlags, args []string) (seats.Plan, error) {
	plan, err := a.plan(f.matchFlags, args)
	if err != nil {
		return plan, err
	}
	if f.entries != "" {
		entries, err := a.roster.Entries(plan.Game, f.entries, f.entry)
		if err != nil {
			return plan, err
		}
		plan.Seats = append(plan.Seats, entries...)
	} else if len(plan.Seats) == 0 {
		plan.Seats = slices.DeleteFunc(a.roster.Listed(plan.Game), func(spec seats.Spec) bool { return spec.Kind == seats.Human })
	}
	if len(plan.Seats) < 2 {
		return plan, fmt.Errorf("a tournament needs at least 2 entrants, as in: agon tournament %s easy medium hard", plan.Game.Name)
	}
	a.roster.Distinguish(plan.Seats)
	return plan, nil
}

func (f *tournamentFlags) shape(d *tournament.Definition, game catalog.Game) (err error) {
	if d.Format, err = schedule.ParseFormat(f.format); err != nil {
		return err
	}
	d.Rounds, d.Seats, d.Opening = f.rounds, f.seats, f.opening
	if !f.flags.Changed("rounds") {
		d.Rounds = d.Format.DefaultRounds(len(d.Entrants))
	}
	if !f.flags.Changed("seats") {
		d.Seats = tournament.DefaultSeats(game.Game, d.Format, len(d.Entrants))
	}
	_, err = schedule.New(d.Rules, len(d.Entrants))
	return err
}

func (a *app) tournamentName(f *tournamentFlags, game string) (string, error) {
	if f.flags.Changed("name") {
		if f.name == "" || text.NameUpTo(f.name, a.limits.Name()) != f.name {
			return "", badInputf("--name takes 1 to %d printable characters, with single spaces between words", a.limits.Name())
		}
		return f.name, nil
	}
	// The letters keep apart those that a script starts together.
	return game + time.Now().Format("-0102-1504-") + strings.ToLower(rand.Text()[:4]), nil
}

// resumeTournament takes the command that started the tournament too, so that
// adding --resume to it works, but refuses one that describes another.
func (a *app) resumeTournament(ctx context.Context, from *store.Store, f *tournamentFlags, args []string, report *tournamentReport) (*tournament.Tournament, error) {
	t, err := tournament.Load(ctx, from, f.resume)
	if err != nil {
		return nil, err
	}
	d := &t.Definition
	if differs := a.conflict(f, args, d); differs != "" {
		return nil, badInputf("%s was started with another %s, and a resume cannot change that; write only: agon tournament --resume %s", d.Name, differs, process.Join(d.Name))
	}
	if f.unrated {
		if err := from.UnrateTournament(ctx, t.Report().ID); err != nil {
			return nil, err
		}
		report.notify(d.Name + " is left out of the ratings.")
	}
	if t.Report().Finished {
		return t, nil
	}
	report.warn(slices.Concat(d.Changes(a.limits), a.changedSeats(f, args, d)))
	return t, nil
}

// conflict names what the command line says that the definition does not.
func (a *app) conflict(f *tournamentFlags, args []string, d *tournament.Definition) string {
	format, _ := schedule.ParseFormat(f.format) // an unknown one differs
	limits := f.time()
	for _, check := range []struct {
		flag string
		same bool
	}{
		{"name", text.SameName(f.name, d.Name)}, {"format", format == d.Format}, {"rounds", f.rounds == d.Rounds},
		{"seats", f.seats == d.Seats}, {"opening", f.opening == d.Opening}, {"seed", f.givenSeed == d.Seed},
		{"move-time", d.Time != nil && limits != nil && limits.Move == d.Time.Move},
		{"clock", d.Time != nil && limits != nil && limits.Clock == d.Time.Clock},
		{"set", a.sameOptions(f, d)},
	} {
		if slices.Contains(f.typed, check.flag) && !check.same {
			return "--" + check.flag
		}
	}
	if len(args) > 0 && !text.SameName(args[0], d.Game) {
		return "game"
	}
	if plan, err := a.planEntrants(f, args); f.namesEntrants(args) && (err != nil || len(plan.Seats) != len(d.Entrants)) {
		return "list of entrants"
	}
	return ""
}

func (f *tournamentFlags) namesEntrants(args []string) bool {
	return len(args) > 1 || len(args) == 1 && f.entries != "" || f.lineup != ""
}

func (a *app) sameOptions(f *tournamentFlags, d *tournament.Definition) bool {
	setting, err := d.Settle(a.games, a.limits)
	if err != nil {
		return true // playing says what is wrong
	}
	plan, err := a.roster.Set(seats.Plan{Game: setting.Rulebook, Options: setting.Options}, f.settings)
	return err == nil && reflect.DeepEqual(plan.Options, setting.Options)
}

// changedSeats compares the entrants with how the command line, or else the lineup
// file, writes them now.
func (a *app) changedSeats(f *tournamentFlags, args []string, d *tournament.Definition) (changes []string) {
	game, err := a.games.Find(d.Game)
	if err != nil {
		return nil // playing says what is wrong
	}
	given, _ := a.planEntrants(f, args) // conflict has seen to it
	for i, entrant := range d.Entrants {
		now, err := a.roster.Parse(game, entrant.Written)
		if f.namesEntrants(args) {
			now, err = given.Seats[i], nil
		}
		if err == nil && !entrant.SameSeat(now) {
			changes = append(changes, fmt.Sprintf("the seat of %s has changed since the tournament began; it plays on as it was entered", entrant.Name))
		}
	}
	if d.Build != version() && slices.ContainsFunc(d.Entrants, func(e tournament.Entrant) bool { return e.Kind == seats.Builtin }) {
		changes = append(changes, fmt.Sprintf("the tournament began under agon %s, so its built-in strategies may have changed", d.Build))
	}
	return changes
}
