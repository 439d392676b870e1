package poker

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/poker"
	"github.com/agon/agon/tui/board"
)

const (
	tickLength  = 50 * time.Millisecond
	flightTicks = 14
	resultTicks = 20
)

// A reveal plays a mission back: the crew flies, and then the result shows.
type reveal struct {
	before  poker.Public // the round that ended
	history [][]float64
	mission poker.Mission
	// secrets are as before the mission, and for this audience only: the screen
	// may change hands meanwhile.
	secrets  []*poker.Secret
	audience rules.Audience
	ticks    int
}

// A tick advances the reveal that asked for it.
type tick struct{ of *reveal }

// followMission starts a reveal when the scene has just stepped past a mission,
// and drops one that the match has left behind.
func (m *model) followMission(before *poker.Scene, seenBy rules.Audience) board.Reply {
	now, mission := m.scene, m.scene.LastMission
	justLanded := mission != nil && !m.auctionIsNews()
	if m.reveal != nil && (!justLanded || mission.Round != m.reveal.mission.Round) {
		m.reveal = nil
	}
	if m.preview || !justLanded || before == nil || before.Phase == poker.Over ||
		before.Round != mission.Round || len(before.Players) != len(now.Players) {
		return board.Reply{}
	}
	m.reveal = &reveal{before: before.Public, history: before.History, mission: *mission, secrets: before.Secrets, audience: seenBy}
	return board.Reply{Cmd: m.reveal.next(), Hold: (flightTicks + resultTicks) * tickLength}
}

func (m *model) advanceReveal(t tick) board.Reply {
	if t.of != m.reveal {
		return board.Reply{}
	}
	if m.reveal.ticks++; m.reveal.ticks >= flightTicks+resultTicks {
		m.reveal = nil
		return board.Reply{}
	}
	return board.Reply{Cmd: m.reveal.next()}
}

func (r *reveal) next() tea.Cmd {
	return tea.Tick(tickLength, func(time.Time) tea.Msg { return tick{r} })
}

// flying reports whether there is a reveal whose result does not show yet.
func (r *reveal) flying() bool { return r != nil && r.ticks < flightTicks }

// winner gives the seat that a reveal now shows to have won, or -1.
func (r *reveal) winner() int {
	if r == nil || r.flying() {
		return int(poker.None)
	}
	return int(r.mission.Winner)
}
