package live

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/agon/agon/players"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/rules"
)

// Away is a person's seat at a match that is refereed elsewhere. To the network
// it is a players.Player, and to a screen it is a table that knows only what the
// seat has been told. Its methods are safe for concurrent use.
type Away struct {
	// Name, unless empty, and Wants are what the person says hello with. Set them
	// before Start.
	Name  string
	Wants []string

	signal
	scenes  func(players.Start) func(rules.Observation) rules.Scene
	started chan struct{}
	start   players.Start

	mu      sync.Mutex
	sceneOf func(rules.Observation) rules.Scene
	scene   rules.Scene
	turns   int
	clock   time.Duration
	ask     *pending
	askedAt time.Time
	refusal string
	result  *referee.Result
	left    bool
}

// NewAway takes the maker of scenes for whichever game the referee names.
func NewAway(scenes func(players.Start) func(rules.Observation) rules.Scene) *Away {
	return &Away{scenes: scenes, started: make(chan struct{}), clock: rules.NoClock}
}

// Started is closed once Greeting, Options and View can be called.
func (a *Away) Started() <-chan struct{} { return a.started }

// Greeting gives what the referee said before the match.
func (a *Away) Greeting() players.Start { return a.start }

// Options gives the match's options, without the secret ones.
func (a *Away) Options() rules.Options { return a.start.Options }

// Start implements players.Player.
func (a *Away) Start(_ context.Context, start players.Start) (players.Hello, error) {
	start.Names = slices.Clone(start.Names)
	start.Names[start.Seat] = cmp.Or(a.Name, start.Names[start.Seat])
	a.start, a.sceneOf = start, a.scenes(start)
	close(a.started)
	return players.Hello{Person: true, Wants: a.Wants}, nil
}

func (a *Away) change(change func()) {
	defer a.notify()
	a.mu.Lock()
	defer a.mu.Unlock()
	change()
}

// Act implements players.Player.
func (a *Away) Act(ctx context.Context, turn players.Turn) (rules.Action, error) {
	ctx, withdraw := context.WithCancel(ctx)
	defer withdraw()
	ask := newPending(Ask{Start: a.start, Turn: turn, Context: ctx})
	a.change(func() {
		a.turns++
		ask.ID, ask.Refusal, a.refusal = a.turns, a.refusal, ""
		a.scene, a.clock, a.ask, a.askedAt = a.sceneOf(turn.Observation), turn.Clock, ask, time.Now()
	})
	defer a.change(func() { a.ask = nil })
	return ask.wait()
}

// Judged implements players.Player.
func (a *Away) Judged(refusal error) {
	if refusal != nil {
		a.change(func() { a.refusal = refusal.Error() })
	}
}

// End implements players.Player.
func (a *Away) End(end players.End) {
	if len(end.Scores) != len(a.start.Names) {
		return
	}
	result := &referee.Result{Game: a.start.Game.Name}
	for seat, name := range a.start.Names {
		result.Seats = append(result.Seats, referee.SeatResult{Name: name, Score: referee.Score(end.Scores[seat]), Rank: end.Ranks[seat]})
	}
	a.change(func() {
		if a.result = result; end.Observation != nil {
			a.scene = a.sceneOf(end.Observation)
		}
	})
}

// Close implements players.Player. It leaves the screen to Leave, so that the
// reason is known by the time that it shows.
func (*Away) Close() error { return nil }

// Leave says that the referee has gone.
func (a *Away) Leave() { a.change(func() { a.left = true }) }

// Asked reports whether the seat's decision is awaited.
func (a *Away) Asked(int) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.ask != nil
}

// Answer decides an ask. One that is no longer awaited is dropped.
func (a *Away) Answer(answer Answer) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.ask != nil && a.ask.ID == answer.ID {
		a.ask.replies <- answer.Action
		a.ask = nil
	}
}

// View gives the match as the seat last saw it, whatever the audience.
func (a *Away) View(rules.Audience) View {
	view := View{Version: a.Version()}
	a.mu.Lock()
	defer a.mu.Unlock()
	view.Scene, view.Turn, view.Result = a.scene, a.turns, a.result
	switch {
	case a.result != nil:
		view.Phase = referee.Finished
	case a.left:
		view.Phase = referee.Abandoned
	case a.turns > 0:
		view.Phase = referee.Playing
	}
	for _, name := range a.start.Names {
		// All that is known of rivals is that the match waits for them, as for people.
		rival := referee.SeatView{Identity: referee.Identity{Name: name}, Person: true, Conduct: referee.Conduct{Status: players.OK}, Clock: rules.NoClock}
		rival.Thinking = view.Phase == referee.Playing && a.ask == nil && !a.start.Game.Hidden
		view.Seats = append(view.Seats, rival)
	}
	own := &view.Seats[a.start.Seat]
	if own.Thinking, own.Clock = false, a.clock; a.ask != nil {
		view.Ask = new(a.ask.Ask)
		own.Thinking, own.Elapsed, own.Allowed = true, time.Since(a.askedAt), a.ask.Turn.Time
	}
	return view
}
