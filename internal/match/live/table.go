// Package live holds a running match for the people who play and watch it. It
// knows nothing of screens: any number of viewers ask for a [View], each for
// their own audience and at their own rate, and none of them holds the match up.
package live

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/agon/agon/players"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/rules"
)

// Config describes a table.
type Config struct {
	// Open readies the match. It is called again after each undo.
	Open func(Seating) (Sitting, error)
	// Rate is how many turns a second are played at most; 0 for no limit.
	Rate float64
	// Casual allows undo, in a game whose moves can be listed. Every player must
	// be one that Open can seat afresh.
	Casual bool
}

// Seating is what a table lends to Open.
type Seating struct {
	// Person makes the player of a seat that is played from a screen. It may be
	// wrapped, and is called only before Open returns.
	Person func(seat int) players.Player
	// Announce adds to the table's Notices, from any goroutine.
	Announce func(notice string)
}

// A Sitting is one run of the referee. The table sets its Pace.
type Sitting struct {
	referee.Config
	// Close, unless nil, is called once the players are closed, with nil if the
	// match could not be set up. One that was abandoned or undone has no Result.
	Close func(*referee.Match) error
}

// A Table is one match. Its methods are safe for concurrent use.
type Table struct {
	signal
	config  Config
	game    *rules.Game
	options rules.Options
	people  []int
	pacer   pacer
	frames  frames
	stop    context.CancelFunc
	done    chan struct{}

	mu       sync.Mutex
	current  *sitting
	asks     map[int]*pending // by seat
	expected []int            // people who act this turn, but whose asks have yet to come
	asked    int              // how many asks there have been
	resigned map[int]string   // the reason, by seat
	notices  []string
	err      error
}

// A sitting is a Sitting at play.
type sitting struct {
	Sitting
	match   *referee.Match
	journal *journal
	ctx     context.Context
	cancel  context.CancelCauseFunc
}

// Start sets the match up and plays it in the background, until it is over, the
// context ends or Close is called.
func Start(ctx context.Context, config Config) (*Table, error) {
	t := &Table{config: config, done: make(chan struct{}), asks: map[int]*pending{}, resigned: map[int]string{}}
	t.pacer.rate = config.Rate
	ctx, t.stop = context.WithCancel(ctx)
	first, err := t.open(ctx, nil)
	if err != nil {
		t.stop()
		return nil, err
	}
	state := first.match.Snapshot().State
	_, listed := state.(rules.Enumerable)
	t.current, t.game, t.options = first, first.Game, first.Game.Shown(state.Options())
	t.config.Casual = config.Casual && listed && !t.game.Hidden
	go t.run(ctx, first)
	return t, nil
}

func (t *Table) open(ctx context.Context, back *rewind) (*sitting, error) {
	opened, err := t.config.Open(Seating{Announce: t.announce, Person: func(seat int) players.Player {
		if back == nil {
			t.people = append(t.people, seat)
		}
		return &person{table: t}
	}})
	if err != nil {
		return nil, err
	}
	s := &sitting{Sitting: opened, journal: &journal{table: t}}
	if back != nil {
		s.Seed, s.Opening = back.seed, back.opening
	}
	s.Pace, s.Observers = t.pace, append(slices.Clip(s.Observers), s.journal)
	if s.match, err = referee.New(s.Config); err != nil {
		return nil, errors.Join(err, s.close(nil))
	}
	s.ctx, s.cancel = context.WithCancelCause(ctx)
	return s, nil
}

func (s *sitting) close(match *referee.Match) error {
	if s.Close == nil {
		return nil
	}
	return s.Close(match)
}

func (t *Table) run(ctx context.Context, s *sitting) {
	defer t.notify()
	defer close(t.done)
	defer t.stop()
	for {
		back, err := s.play()
		if back != nil && err == nil {
			s, err = t.open(ctx, back)
		}
		t.mu.Lock()
		if t.err = err; err != nil || back == nil {
			t.mu.Unlock()
			return
		}
		t.current = s
		t.mu.Unlock()
	}
}

// play runs the referee, and gives where to start again if that was undone.
func (s *sitting) play() (*rewind, error) {
	defer s.cancel(nil)
	_, err := s.match.Run(s.ctx)
	if err == nil {
		return nil, s.close(s.match)
	}
	back, _ := errors.AsType[*rewind](context.Cause(s.ctx))
	if s.ctx.Err() != nil {
		err = nil
	}
	return back, cmp.Or(err, s.close(s.match))
}

func (t *Table) sitting() *sitting {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.current
}

// Options gives the match's options, without the secret ones. They are read-only.
func (t *Table) Options() rules.Options { return t.options }

// People lists the seats that are played from a screen. It is read-only.
func (t *Table) People() []int { return t.people }

// Close abandons the match if it still runs. It does not wait; Done does.
func (t *Table) Close() { t.stop() }

// Done is closed once every player, and the Sitting, has been closed.
func (t *Table) Done() <-chan struct{} { return t.done }

// Err says why the match could not start, go on or be saved. It may name the
// owner's files and commands.
func (t *Table) Err() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.err
}

func (t *Table) announce(notice string) {
	defer t.notify()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.notices = append(t.notices, notice)
}

// Notices tell the table's owner how absent players can join, and may hold a
// seat's token. They are read-only.
func (t *Table) Notices() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clip(t.notices)
}

// Log gives the last n lines of a seat's log, and false if they are secret from
// this audience.
func (t *Table) Log(audience rules.Audience, seat, n int) ([]referee.LogLine, bool) {
	match := t.sitting().match
	if t.secret(audience, seat, match.Progress().Phase) {
		return nil, false
	}
	return match.Log(seat, n), true
}
