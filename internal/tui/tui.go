// Package tui is the app: it joins the screens to what the person at this
// terminal may do. Its functions serve agon's own commands.
package tui

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"

	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/internal/tui/desk"
	"github.com/agon/agon/internal/tui/preview"
	"github.com/agon/agon/internal/tui/screen"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/referee/record"
)

// An App is the app on this terminal. Each of its methods runs it once, and
// returns when it has been left and no child process remains.
type App struct {
	Desk *desk.Desk
	// FPS, unless nil, replaces each game's usual frames a second; 0 for no limit.
	FPS *float64
}

// A session is one run of the app.
type session struct {
	App
	ctx      context.Context
	previews preview.Library
	latest   atomic.Pointer[desk.Match]
}

// Home opens the list of games.
func (a App) Home(ctx context.Context) error {
	return a.run(ctx, func(s *session) (screen.Screen, error) { return s.home(), nil })
}

// Play goes straight into a match. It fails if that, or its latest rematch, could
// not start.
func (a App) Play(ctx context.Context, plan seats.Plan) error {
	var played *session
	err := a.run(ctx, func(s *session) (screen.Screen, error) {
		first, err := s.start(s.order(plan))
		if err != nil {
			return nil, &SetupError{err}
		}
		played = s
		return first, nil
	})
	if played != nil {
		if absent, ok := errors.AsType[*referee.StartError](played.latest.Load().Err()); ok {
			return absent
		}
	}
	return err
}

// A SetupError says that a match was refused before the screen opened.
type SetupError struct{ error }

func (e *SetupError) Unwrap() error { return e.error }

// Replay shows a recorded match.
func (a App) Replay(ctx context.Context, game catalog.Game, replay *record.Replay) error {
	return a.run(ctx, func(s *session) (screen.Screen, error) { return s.replay(game, replay), nil })
}

func (a App) run(ctx context.Context, open func(*session) (screen.Screen, error)) (err error) {
	ctx, stop := context.WithCancel(ctx)
	defer func() {
		stop()
		err = cmp.Or(err, a.Desk.Wait())
	}()
	first, err := open(&session{App: a, ctx: ctx})
	if err != nil {
		return err
	}
	return screen.Run(ctx, first)
}
