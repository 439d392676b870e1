package replay

import (
	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/referee/record"
	"github.com/agon/agon/rules"
)

// shortWalk is the most turns that are quicker to play than to seek over.
const shortWalk = 32

// A position is a state, and what the screen reads of it. The state belongs to
// whichever seek is under way.
type position struct {
	turn  int
	state rules.State
	scene rules.Scene
	mover int // the first seat to act
	over  bool
}

type found struct {
	screen   *model
	spot     spot
	position position
}

// seek goes where the person wants to be. One runs at a time, off the screen's
// goroutine, so that a fast scrub skips positions and never queues them.
func (m *model) seek() tea.Cmd {
	if m.seeking || m.position.state != nil && m.wanted == m.shown {
		return nil
	}
	m.seeking = true
	from, to := m.position, m.wanted
	return func() tea.Msg { return found{m, to, from.moveTo(m.Replay, to)} }
}

func (p position) moveTo(replay *record.Replay, to spot) position {
	if p.state == nil || to.turn < p.turn || to.turn > p.turn+shortWalk {
		p.state, p.turn = replay.At(to.turn), to.turn
	}
	for ; p.turn < to.turn; p.turn++ {
		replay.Step(p.state, p.turn)
	}
	p.scene, p.over, p.mover = p.state.Scene(to.audience), p.state.Over(), 0
	if acting := p.state.Acting(); len(acting) > 0 {
		p.mover = acting[0]
	}
	return p
}
