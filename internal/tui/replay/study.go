package replay

import (
	"context"
	"math"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/players"
	"github.com/agon/agon/referee/record"
	"github.com/agon/agon/rules"
)

const (
	chartPoints = 400
	// The analyst works back from the end. It thinks hard for as long as it still
	// proves who wins, and then only glances.
	hardThink, glance = 1500 * time.Millisecond, 100 * time.Millisecond
	patience          = 2 // unproven positions in a row
)

// A study is what is worked out about a match while it is on screen.
type study struct {
	scores [][]float64 // by seat, evenly spaced over the match

	analyses map[int]*players.Analysis // by position
	leads    []float64                 // seat 0's prospects by position; NaN where not known
	blunders []int                     // turns, rising
	left     int                       // positions still to be judged
	unproven int
}

// A finding is the scores, or the analysis of one position.
type finding struct {
	screen *model
	scores [][]float64

	turn, mover int
	analysis    players.Analysis
}

func (m *model) beginStudy() tea.Cmd {
	if m.Game.Analyst == nil {
		return func() tea.Msg { return finding{screen: m, scores: scoresOf(m.ctx, m.Replay)} }
	}
	positions := m.Replay.Turns + 1
	m.study = study{analyses: map[int]*players.Analysis{}, leads: slices.Repeat([]float64{math.NaN()}, positions), left: positions}
	return m.judgeNext()
}

func scoresOf(ctx context.Context, replay *record.Replay) [][]float64 {
	series := make([][]float64, len(replay.Header.Seats))
	state, turn := replay.At(0), 0
	points := max(min(replay.Turns, chartPoints), 1)
	for point := 0; point <= points && ctx.Err() == nil; point++ {
		for ; turn < point*replay.Turns/points; turn++ {
			replay.Step(state, turn)
		}
		for seat, score := range state.Scores() {
			series[seat] = append(series[seat], score)
		}
	}
	return series
}

func (m *model) judgeNext() tea.Cmd {
	if m.study.left == 0 || m.ctx.Err() != nil {
		return nil
	}
	turn, think := m.study.left-1, hardThink
	if m.study.unproven >= patience {
		think = glance
	}
	return func() tea.Msg {
		state := m.Replay.At(turn)
		if state.Over() {
			return finding{screen: m, turn: turn, analysis: outcome(state)}
		}
		mover := state.Acting()[0]
		return finding{screen: m, turn: turn, mover: mover, analysis: m.Game.Analyst(m.ctx, state.Observe(mover, rules.NoClock), think)}
	}
}

// outcome judges a finished game for seat 0.
func outcome(state rules.State) players.Analysis {
	ranks := state.Ranks()
	return players.Analysis{Value: float64(ranks[1] - ranks[0]), Proven: ranks[0] != ranks[1]}
}

// note takes a finding in, and starts on the next.
func (m *model) note(f finding) tea.Cmd {
	s := &m.study
	if f.scores != nil {
		s.scores = f.scores
		return nil
	}
	s.analyses[f.turn], s.left = &f.analysis, f.turn
	if s.leads[f.turn] = f.analysis.Value; f.mover != 0 {
		s.leads[f.turn] = -f.analysis.Value
	}
	if !f.analysis.Proven {
		s.unproven++
	} else if s.unproven < patience {
		s.unproven = 0
	}
	// A forfeit throws a win away too, but that is marked as the fault that it is.
	after := s.analyses[f.turn+1]
	if after != nil && after.Proven && f.analysis.Proven && f.analysis.Value > 0 &&
		s.leads[f.turn+1] != s.leads[f.turn] && !slices.Contains(m.index.faults, f.turn) {
		s.blunders = append([]int{f.turn}, s.blunders...)
	}
	return m.judgeNext()
}
