package tui

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"

	"github.com/agon/agon/internal/match"
	"github.com/agon/agon/internal/match/live"
	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/internal/tui/screen"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/referee/record"
)

// A request is a match to start, and how fast to show it.
type request struct {
	match.Order
	rate   float64 // turns a second; 0 for no limit
	seeded bool    // it goes on from another match, and so has its seed
	// past, unless nil, is the match that it plays on from, after so many turns.
	past *record.Replay
	turn int
}

func (s *session) request(plan seats.Plan) request {
	if s.Time != nil {
		plan.Time = s.Time
	}
	return request{
		Order: match.Order{Source: store.FromApp, Plan: plan, Casual: plan.AllowsAdvice(), Resumable: plan.HasHuman()},
		rate:  float64(s.speed(plan.Game)) * plan.Game.Board.Rate(len(plan.Seats)),
	}
}

// playingOn takes a recorded match up at a turn, free of charge to the new players' clocks.
func (r request) playingOn(past *record.Replay, turn int) request {
	r.Order, r.seeded, r.past, r.turn = r.From(past, turn), true, past, turn
	r.Opening = slices.Clone(r.Opening)
	for i := range r.Opening {
		r.Opening[i].Took = 0
	}
	return r
}

func (s *session) start(r request) (screen.Screen, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.ctx.Err(); err != nil {
		return nil, err
	}
	if r.Outputs, r.Number = s.Outputs, len(s.tables); !r.seeded {
		r.Seed = s.Seed(r.Number)
	}
	r.Adjust = func(config *referee.Config) { config.Threads = runtime.GOMAXPROCS(0) }
	table, err := live.Start(s.ctx, live.Config{Runner: s.Runner, Order: r.Order, Rate: r.rate})
	if err != nil {
		return nil, err
	}
	s.tables = append(s.tables, table)
	return s.match(r, table), nil
}

func (s *session) started() []*live.Table {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tables
}

// settle waits for matches to close. One that has just ended is stored only when its
// bots have gone.
func settle(ctx context.Context, tables ...*live.Table) error {
	for _, table := range tables {
		select {
		case <-table.Done():
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// wait follows the end of the session's context. It gives the latest failure to keep a
// match, of which the screen may have been gone too soon to tell.
func (s *session) wait() (lost error) {
	for _, table := range s.started() {
		if <-table.Done(); table.Err() != nil && !errors.As(table.Err(), new(*referee.StartError)) {
			lost = table.Err()
		}
	}
	return lost
}

func (s *session) recent(ctx context.Context, filter store.Filter, limit int) ([]store.Summary, error) {
	past, err := s.Runner.Home.Store(ctx)
	if err = cmp.Or(err, settle(ctx, s.started()...)); err != nil {
		return nil, err
	}
	return past.Recent(ctx, filter, limit)
}

func (s *session) storedRecord(ctx context.Context, id int64) ([]byte, error) {
	past, err := s.Runner.Home.Store(ctx)
	if err != nil {
		return nil, err
	}
	return past.Record(ctx, id)
}
