// Package advice runs a game's engines beside a screen, for hints and evaluations.
package advice

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/tui/board"
)

const (
	hintTime = 700 * time.Millisecond
	// An evaluation shows after a glance, and is replaced after a long look.
	glance   = 80 * time.Millisecond
	longLook = 1500 * time.Millisecond
)

// Hint gives the action that the game's strongest engine would take, or nil.
func Hint(game catalog.Game, ask board.Ask) rules.Action {
	if game.Analyst != nil {
		return game.Analyst(ask.Context, ask.Turn.Observation, hintTime).Best
	}
	best, ok := game.Strategy("best")
	if !ok {
		return nil
	}
	mover, err := best.New(ask.Start, rules.Options{}.WithDefaults(best.Params))
	if err != nil {
		return nil
	}
	return mover.Move(ask.Context, players.Turn{Observation: ask.Turn.Observation, Time: hintTime, Clock: rules.NoClock})
}

// An Evaluator judges whichever position is on screen. The zero value is ready.
type Evaluator struct {
	// Analysis is of the latest position given to Judge, or nil while none is known.
	Analysis *players.Analysis
	job      *job
}

type job struct {
	ctx      context.Context
	cancel   context.CancelFunc
	analyst  players.Analyst
	position rules.Observation
}

type verdict struct {
	job      *job
	analysis players.Analysis
	final    bool
}

// Judge starts on a position, which must stay as it is. With nil it only stops.
func (e *Evaluator) Judge(ctx context.Context, analyst players.Analyst, position rules.Observation) tea.Cmd {
	if e.job != nil {
		e.job.cancel()
	}
	if e.Analysis, e.job = nil, nil; position == nil {
		return nil
	}
	e.job = &job{analyst: analyst, position: position}
	e.job.ctx, e.job.cancel = context.WithCancel(ctx)
	return e.job.think(glance)
}

func (j *job) think(span time.Duration) tea.Cmd {
	return func() tea.Msg {
		analysis := j.analyst(j.ctx, j.position, span)
		return verdict{j, analysis, analysis.Proven || span == longLook}
	}
}

// Update takes any message, and reports whether it changed the Analysis.
func (e *Evaluator) Update(msg tea.Msg) (changed bool, next tea.Cmd) {
	v, ok := msg.(verdict)
	if !ok || v.job != e.job {
		return false, nil
	}
	if e.Analysis = &v.analysis; !v.final {
		next = v.job.think(longLook)
	}
	return true, next
}
