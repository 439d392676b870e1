package tournament

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/internal/match"
	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/limits"
	"github.com/agon/agon/players"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/referee/record"
	"github.com/agon/agon/rules"
)

const tailEvery = 50 * time.Millisecond

// Shadow gives a match whose players repeat the decisions of one of the tournament's,
// as its record grows. So a viewer can slow or pause it without touching the real
// one, and it is all one whether that runs here, runs on a worker, or is over.
func (t *Tournament) Shadow(ctx context.Context, number int, game catalog.Game, bounds limits.Input) (order match.Order, err error) {
	f := &follower{tournament: t, number: number, bounds: bounds}
	for f.header == nil {
		if err := f.read(ctx); err != nil {
			return order, err
		}
	}
	order = match.Order{Plan: seats.Plan{Game: game, Time: &rules.Limits{}}, Seed: f.header.Seed, Present: map[int]players.Player{}}
	for seat, who := range f.header.Seats {
		order.Plan.Seats = append(order.Plan.Seats, seats.Spec{Name: who.Name, Named: true, Kind: seats.Kind(who.Kind)})
		order.Present[seat] = &mimic{f, game.Game, seat}
	}
	order.Plan.Options, err = bounds.Resolver().Resolve(game.Options, f.header.Options)
	return order, err
}

// tail gives a match's record from an offset on, from wherever it is now.
func (t *Tournament) tail(ctx context.Context, number, offset int, bounds limits.Input) ([]byte, error) {
	t.mu.Lock()
	arena, id := t.arena, t.id
	t.mu.Unlock()
	if arena != nil {
		if data, running := arena.Tail(ctx, number, offset); running {
			return data, nil
		}
	}
	packed, err := t.store.TournamentRecord(ctx, id, number)
	if errors.Is(err, store.ErrNotFound) && arena != nil {
		return nil, nil // it is on its way to the store
	} else if err != nil {
		return nil, err
	}
	data, err := record.Expand(packed, bounds)
	if err == nil && offset >= len(data) {
		err = errors.New("the match was played again from the start")
	}
	return data[min(offset, len(data)):], err
}

// A follower reads a record as it grows.
type follower struct {
	tournament *Tournament
	number     int
	bounds     limits.Input

	mu         sync.Mutex
	offset     int
	partial    []byte // of a line
	headerLine []byte
	header     *referee.Header
	waiting    [][]record.Decision    // by seat
	departures []record.Decision      // of seats that went without being asked
	leave      []func(*players.Fault) // by seat
}

// read takes in what is new, or waits a little.
func (f *follower) read(ctx context.Context) error {
	data, err := f.tournament.tail(ctx, f.number, f.offset, f.bounds)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	f.offset, f.partial = f.offset+len(data), append(f.partial, data...)
	if end := bytes.LastIndexByte(f.partial, '\n') + 1; end > 0 {
		lines := f.partial[:end]
		f.partial = f.partial[end:]
		return f.parse(lines)
	}
	select {
	case <-ctx.Done():
	case <-time.After(tailEvery):
	}
	return ctx.Err()
}

func (f *follower) parse(lines []byte) error {
	part, err := record.Parse(slices.Concat(f.headerLine, lines), f.bounds)
	if err != nil {
		return err
	}
	if f.header == nil {
		f.headerLine = bytes.Clone(lines[:bytes.IndexByte(lines, '\n')+1])
		f.header, f.waiting = &part.Header, make([][]record.Decision, len(part.Header.Seats))
		f.leave = make([]func(*players.Fault), len(f.waiting))
	}
	for _, d := range part.Decisions {
		if d.Seat < 0 || d.Seat >= len(f.waiting) {
			continue
		}
		if f.waiting[d.Seat] = append(f.waiting[d.Seat], d); d.Left {
			f.departures = append(f.departures, d)
		}
	}
	return nil
}

func (f *follower) next(ctx context.Context, seat int) (record.Decision, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for {
		// Whoever left in this turn or before is put out first, which may end the match.
		for len(f.departures) > 0 && (len(f.waiting[seat]) == 0 || f.departures[0].Turn <= f.waiting[seat][0].Turn) {
			f.leave[f.departures[0].Seat](faultOf(f.departures[0]))
			f.departures = f.departures[1:]
		}
		if len(f.waiting[seat]) > 0 {
			break
		}
		if err := f.read(ctx); err != nil {
			return record.Decision{}, err
		}
	}
	d := f.waiting[seat][0]
	f.waiting[seat] = f.waiting[seat][1:]
	return d, nil
}

// A mimic plays what a seat's record says.
type mimic struct {
	*follower
	game *rules.Game
	seat int
}

func faultOf(d record.Decision) *players.Fault {
	return &players.Fault{Status: d.Fault, Reason: d.Reason, Fatal: d.Out, Absent: d.Absent}
}

func (m *mimic) Start(_ context.Context, start players.Start) (players.Hello, error) {
	m.leave[m.seat] = start.Leave
	return players.Hello{Color: m.header.Seats[m.seat].Color}, nil
}

func (m *mimic) Act(ctx context.Context, _ players.Turn) (rules.Action, error) {
	d, err := m.next(ctx, m.seat)
	switch {
	case err != nil:
		return nil, players.Faultf(players.Disconnected, "the match can no longer be followed: %v", err)
	case d.Fault != "":
		return nil, faultOf(d)
	}
	return m.game.DecodeAction(d.Action)
}

func (*mimic) Judged(error)    {}
func (*mimic) End(players.End) {}
func (*mimic) Close() error    { return nil }
