// Package desk does for the person at this terminal all that the app's screens
// may not: it starts programs, opens ports, and reads and writes files.
package desk

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/agon/agon/internal/match/live"
	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/players"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/referee/record"
	"github.com/agon/agon/rules"
)

// A Desk serves one run of the app. Its methods are safe for concurrent use.
type Desk struct {
	// Opener gives a new one for each match.
	Opener func() *seats.Opener
	// Seed and Files are given the number of the match in this run, from 0.
	Seed  func(number int) uint64
	Files func(game string, number int) record.Files
	// Time replaces the games' own time limits unless it is nil.
	Time *rules.Limits

	mu      sync.Mutex
	roster  *seats.Roster
	started []<-chan struct{} // each match's Done
	unsaved error
}

// An Order asks for a match.
type Order struct {
	Plan seats.Plan
	Rate float64 // turns a second; 0 for no limit
	// From, unless nil, is a match to play on from, after so many turns.
	From *record.Replay
	Turn int
}

// A Match is a table, and the record that it leaves.
type Match struct {
	*live.Table
	// Casual says that nobody else is playing for real, so advice harms no one.
	Casual bool

	kept *record.Buffer // of the latest sitting
}

// Start starts a match. One that is played to its end goes into the store.
func (d *Desk) Start(ctx context.Context, order Order) (*Match, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	order.Plan.Time = d.Time
	plan := order.Plan
	seed, files := d.Seed(len(d.started)), d.Files(plan.Game.Name, len(d.started))
	match := &Match{Casual: casual(plan)}
	var err error
	match.Table, err = live.Start(ctx, live.Config{Rate: order.Rate, Casual: match.Casual, Open: func(seating live.Seating) (live.Sitting, error) {
		match.kept = record.NewBuffer()
		return d.open(context.WithoutCancel(ctx), order, seating, seed, files, match.kept)
	}})
	if err != nil {
		return nil, err
	}
	d.started = append(d.started, match.Done())
	return match, nil
}

// casual rules out clocks for people, and players who are somewhere else.
func casual(plan seats.Plan) bool {
	timed := plan.Time != nil && *plan.Time != rules.Limits{}
	return !plan.HasHuman() || !timed && !slices.ContainsFunc(plan.Seats, func(spec seats.Spec) bool {
		return spec.Kind != seats.Human && spec.Kind != seats.Builtin && !spec.RunsProgram()
	})
}

func (d *Desk) open(ctx context.Context, order Order, seating live.Seating, seed uint64, files record.Files, kept *record.Buffer) (live.Sitting, error) {
	opener := d.Opener()
	opener.Notify = seating.Announce
	opener.Human = func(spec seats.Spec) players.Player {
		return seating.Person(slices.IndexFunc(order.Plan.Seats, func(other seats.Spec) bool { return other.Name == spec.Name }))
	}
	config, err := opener.Match(order.Plan, seed)
	if err != nil {
		return live.Sitting{}, errors.Join(err, opener.Close())
	}
	if order.From != nil {
		config.Seed, config.Opening = order.From.Header.Seed, opening(order.From, order.Turn)
	}
	config.Threads, config.Observers = runtime.GOMAXPROCS(0), []referee.Observer{kept}
	finish, err := files.Keep(&config)
	if err != nil {
		return live.Sitting{}, errors.Join(err, opener.Close())
	}
	return live.Sitting{Config: config, Close: func(match *referee.Match) error {
		_ = opener.Close() // the match is over, whatever its listeners do
		err := finish(match)
		if match != nil {
			err = d.lost(errors.Join(err, save(ctx, kept, match.Progress().Result)))
		}
		return err
	}}, nil
}

// opening gives the turns before one, free of charge to the new players' clocks.
func opening(replay *record.Replay, turn int) []referee.Decision {
	decisions := slices.Clone(replay.Before(turn))
	for i := range decisions {
		decisions[i].Took = 0
	}
	return decisions
}

// lost keeps a failure to write, of which the screen may be gone too soon to tell.
func (d *Desk) lost(err error) error {
	if err != nil {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.unsaved = err
	}
	return err
}

// Wait returns once every match is closed, with its child processes. Their
// context must have ended. It gives the latest failure to save one.
func (d *Desk) Wait() error {
	_ = d.settle(context.Background()) // fails only with its context
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.unsaved
}

// settle waits for every match that has been started to close.
func (d *Desk) settle(ctx context.Context) error {
	d.mu.Lock()
	started := d.started
	d.mu.Unlock()
	for _, done := range started {
		select {
		case <-done:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// Record waits for the match to close, and gives its record.
func (m *Match) Record(ctx context.Context) ([]byte, error) {
	select {
	case <-m.Done():
		if err := m.kept.Err(); err != nil {
			return nil, fmt.Errorf("cannot write the record: %w", err)
		}
		return m.kept.Bytes(), nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
