package referee

import (
	"context"
	"fmt"
	"slices"

	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
)

// A hand is the player of a seat that has none. It plays what Step was given.
type hand struct{ action rules.Action }

func (*hand) Start(context.Context, players.Start) (players.Hello, error) {
	return players.Hello{InProcess: true}, nil
}
func (h *hand) Act(context.Context, players.Turn) (rules.Action, error) { return h.action, nil }
func (*hand) Judged(error)                                              {}
func (*hand) End(players.End)                                           {}
func (*hand) Close() error                                              { return nil }

// handOut readies the seats that are played by hand.
func (m *Match) handOut(actions map[int]rules.Action) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, index := range m.state.Acting() {
		if h, byHand := m.seats[index].Player.(*hand); byHand {
			if h.action = actions[index]; h.action == nil && !m.seats[index].view.Out() {
				return fmt.Errorf("seat %d has no player, and was given no action", index)
			}
		}
	}
	return nil
}

// Acting lists the seats that decide in the next turn.
func (m *Match) Acting() []int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.state.Acting())
}

// Observe gives what a seat may know, between two steps. It is read-only, and valid
// until the next.
func (m *Match) Observe(seat int) rules.Observation {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.state.Observe(seat, m.seats[seat].view.Clock)
}
