package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/internal/match/lineup"
	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/internal/tui/desk"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/internal/tui/history"
	"github.com/agon/agon/internal/tui/home"
	"github.com/agon/agon/internal/tui/pane"
	"github.com/agon/agon/internal/tui/play"
	"github.com/agon/agon/internal/tui/replay"
	"github.com/agon/agon/internal/tui/screen"
	"github.com/agon/agon/referee/record"
)

func (s *session) home() screen.Screen {
	return home.New(home.Config{
		Games: s.Desk.Roster().Games, Previews: &s.previews, Leave: "quit",
		Pick: func(_ screen.Screen, game catalog.Game) tea.Cmd {
			return screen.Open(s.setup(game, s.newDraft(game)))
		},
		Watch:   func(game catalog.Game) tea.Cmd { return s.play(exhibition(game)) },
		Lineups: func() []lineup.Lineup { return s.Desk.Roster().File.Lineups },
		Play:    func(_ catalog.Game, listed lineup.Lineup) tea.Cmd { return s.play(listed) },
		Edit:    func(game catalog.Game, listed lineup.Lineup) tea.Cmd { return screen.Open(s.setup(game, listed)) },
		History: func() tea.Cmd { return screen.Open(s.history()) },
	})
}

func (s *session) play(draft lineup.Lineup) tea.Cmd {
	return screen.Open(s.starting(func(context.Context) (desk.Order, error) {
		plan, err := s.Desk.Plan(draft)
		if err != nil {
			return desk.Order{}, err
		}
		return s.order(plan), nil
	}))
}

// starting stands in for a match until it has been ordered and set up.
func (s *session) starting(ready func(context.Context) (desk.Order, error)) screen.Screen {
	return screen.Loading(s.ctx, "Starting the match", func(ctx context.Context) (screen.Screen, error) {
		order, err := ready(ctx)
		if err != nil {
			return nil, err
		}
		return s.start(order)
	})
}

func (s *session) start(order desk.Order) (screen.Screen, error) {
	started, err := s.Desk.Start(s.ctx, order)
	if err != nil {
		return nil, err
	}
	s.latest.Store(started)
	return s.match(order, started), nil
}

func (s *session) ordered(order desk.Order) screen.Screen {
	return s.starting(func(context.Context) (desk.Order, error) { return order, nil })
}

// speed is the one that FPS asks for.
func (s *session) speed(game catalog.Game) pane.Speed {
	if s.FPS == nil {
		return 1
	}
	return pane.Speed(*s.FPS / game.Board.Frames())
}

func (s *session) order(plan seats.Plan) desk.Order {
	return desk.Order{Plan: plan, Rate: float64(s.speed(plan.Game)) * plan.Game.Board.Rate(len(plan.Seats))}
}

func (s *session) match(order desk.Order, m *desk.Match) screen.Screen {
	// A rematch waits for the last one to give up its ports and files.
	again := func(next desk.Order) func(screen.Screen) tea.Cmd {
		return func(self screen.Screen) tea.Cmd {
			next.Rate = m.Pace().Rate
			return screen.Replace(self, s.starting(func(context.Context) (desk.Order, error) {
				<-m.Done()
				return next, nil
			}))
		}
	}
	swapped := order
	swapped.Plan = order.Plan.Rotated(1)
	return play.New(s.ctx, play.Config{
		Game: order.Plan.Game, Source: m.Table, Owned: m.Table, Seats: m.People(), Advice: m.Casual, Explain: m.Err,
		Question: "The match is not over. Leaving ends it, and it is not kept in the history.",
		Offers: []play.Offer{
			{Key: widget.Key("r", "rematch", "r"), Retry: true, Take: again(order)},
			{Key: screen.When(len(order.Plan.Seats) > 1, widget.Key("s", "swap seats", "s")), Take: again(swapped)},
			{Key: widget.Key("v", "replay", "v"), Take: func(screen.Screen) tea.Cmd { return s.openRecord(m.Record) }},
		},
	})
}

func (s *session) history() screen.Screen {
	return history.New(s.ctx, history.Config{
		Games: s.Desk.Roster().Games.Names(), Recent: s.Desk.Recent,
		Open: func(past store.Summary) tea.Cmd {
			return s.openRecord(func(ctx context.Context) ([]byte, error) { return s.Desk.Record(ctx, past.ID) })
		},
	})
}

func (s *session) openRecord(read func(context.Context) ([]byte, error)) tea.Cmd {
	return screen.Open(screen.Loading(s.ctx, "Opening the replay", func(ctx context.Context) (screen.Screen, error) {
		data, err := read(ctx)
		if err != nil {
			return nil, err
		}
		opened, game, err := s.Desk.Replay(ctx, data)
		if err != nil {
			return nil, err
		}
		return s.replay(game, opened), nil
	}))
}

func (s *session) replay(game catalog.Game, opened *record.Replay) screen.Screen {
	return replay.New(s.ctx, replay.Config{Game: game, Replay: opened, Speed: s.speed(game), PlayOn: func(turn, seat int) tea.Cmd {
		return screen.Open(s.playOn(game, opened, turn, seat))
	}})
}
