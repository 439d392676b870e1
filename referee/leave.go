package referee

import (
	"slices"

	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
)

// A departure is a seat's leaving, until it is booked.
type departure struct {
	fault *players.Fault
	// dismissed says that it did not merely exit, which a seat may do once it is not needed.
	dismissed bool
}

// Dismiss puts a seat out now, whoever's turn it is, as when a person resigns.
func (m *Match) Dismiss(seat int, status players.Status, reason string) {
	m.leave(m.seats[seat], departure{fault: &players.Fault{Status: status, Reason: reason, Fatal: true}, dismissed: true})
}

func (m *Match) neverStarted(s *seat, fault players.Fault) {
	fault.Absent = true
	m.leave(s, departure{fault: &fault})
}

func (m *Match) leave(s *seat, why departure) {
	defer m.abandonOnBug()
	m.mu.Lock()
	defer m.mu.Unlock()
	if s.leaving == nil || why.fault.Absent || why.dismissed && !s.leaving.fault.Absent {
		s.leaving = &why
	}
	switch {
	case !m.asking:
	case !slices.Contains(m.deciding, s):
		m.bookDeparture(s)
	case why.dismissed && s.stopThinking != nil:
		s.stopThinking()
	}
}

// bookDeparture puts a seat that has left out, unless the match is done with it. It
// needs the mutex held.
func (m *Match) bookDeparture(s *seat) {
	_, concedes := m.state.(rules.Conceding)
	retiring, retires := m.state.(rules.Retiring)
	counts := s.leaving.fault.Absent || s.leaving.dismissed && concedes
	if s.view.Out() || !counts && retires && retiring.Retired(s.index) {
		return
	}
	if !slices.Contains(m.deciding, s) {
		m.deciding = append(slices.Clip(m.deciding), s) // askAll is reading it
		m.openDecision(s)
	}
	s.decision.Left = true
	m.punish(s, s.leaving.fault)
	if concedes {
		m.conceded = true
		m.interrupt()
	}
}

// dismissal gives the fault of a seat that was stopped as it thought.
func (m *Match) dismissal(s *seat) *players.Fault {
	m.mu.Lock()
	defer m.mu.Unlock()
	return s.leaving.fault
}
