package halite

import (
	"slices"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/halite"
	"github.com/agon/agon/tui/board"
)

// runningPace is the time between turns while a person lets the match run.
const runningPace = 120 * time.Millisecond

// A bridge is where one person commands a fleet.
type bridge struct {
	seat    int
	pilot   *pilot // nil when the person steers alone
	running bool   // turns end by themselves
	// goals are standing orders: each ship sails to its cell and stays there.
	goals map[halite.ID]int

	// Of this turn.
	orders  map[halite.ID]halite.Order
	hint    halite.Action
	advice  halite.Action
	awaited *advice // the pilot's answer, until it comes
	ending  bool    // the person ended the turn before it came
}

// A pilot is a strategy that steers the units with no order.
type pilot struct {
	strategy players.Strategy
	// A question from before an undo may still be running.
	mu    sync.Mutex
	mover players.Mover
}

// advice is the message of a pilot's answer.
type advice struct{ action halite.Action }

// A beat is the message that ends the turn of an ask while the match runs.
type beat struct {
	bridge *bridge
	ask    int
}

func (b *bridge) pilotName() string {
	if b.pilot == nil {
		return "off"
	}
	return b.pilot.strategy.Name
}

func (p *pilot) advise(ask board.Ask) halite.Action {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.mover == nil {
		mover, err := p.strategy.New(ask.Start, rules.Options{}.WithDefaults(p.strategy.Params))
		if err != nil {
			return nil
		}
		p.mover = mover
	}
	action, _ := p.mover.Move(ask.Context, ask.Turn).(halite.Action)
	return slices.Clone(action)
}

func (m *model) openTurn(ask *board.Ask) board.Reply {
	former := m.bridge
	if m.bridges[ask.Seat] == nil {
		m.bridges[ask.Seat] = &bridge{seat: ask.Seat, pilot: m.pilotAfter(nil), goals: map[halite.ID]int{}}
	}
	b := m.bridges[ask.Seat]
	m.bridge, m.picked, m.notice = b, 0, ask.Refusal
	b.orders, b.hint, b.ending = map[halite.ID]halite.Order{}, nil, false
	b.dropSpentGoals(m.scene.Players[b.seat])
	if b != former {
		m.cycle(1)
	}
	return m.consultPilot()
}

// dropSpentGoals frees the ships that have sunk, or have reached a yard.
func (b *bridge) dropSpentGoals(fleet halite.Fleet) {
	for id, goal := range b.goals {
		at := slices.IndexFunc(fleet.Ships, func(ship halite.Ship) bool { return ship.ID == id })
		if at < 0 || fleet.Ships[at].Cell == goal && slices.ContainsFunc(fleet.Yards, func(yard halite.Yard) bool { return yard.Cell == goal }) {
			delete(b.goals, id)
		}
	}
}

// pilotAfter goes from best down through the strategies, and then to none.
func (m *model) pilotAfter(current *pilot) *pilot {
	names := []string{"best", "hard", "medium", "easy"}
	if current != nil {
		names = names[slices.Index(names, current.strategy.Name)+1:]
	}
	for _, name := range names {
		if at := slices.IndexFunc(m.match.Strategies, func(s players.Strategy) bool { return s.Name == name }); at >= 0 {
			return &pilot{strategy: m.match.Strategies[at]}
		}
	}
	return nil
}

func (m *model) nextPilot() board.Reply {
	m.bridge.pilot = m.pilotAfter(m.bridge.pilot)
	return m.consultPilot()
}

func (m *model) consultPilot() board.Reply {
	b := m.bridge
	if b.advice, b.awaited = nil, nil; !m.decision.Open() {
		return board.Reply{}
	}
	seen, ok := m.frame.Ask.Turn.Observation.(*halite.Observation)
	if b.pilot == nil || !ok {
		return m.carryOn()
	}
	ask, pilot, answer := *m.frame.Ask, b.pilot, new(advice)
	ask.Turn.Observation, b.awaited = seen.Clone(), answer
	return board.Reply{Cmd: func() tea.Msg {
		answer.action = pilot.advise(ask)
		return answer
	}}
}

func (m *model) takeAdvice(answer *advice) board.Reply {
	if m.bridge == nil || m.bridge.awaited != answer {
		return board.Reply{}
	}
	m.bridge.advice, m.bridge.awaited = answer.action, nil
	return m.carryOn()
}

// carryOn does what was waiting for the pilot.
func (m *model) carryOn() board.Reply {
	switch b := m.bridge; {
	case !m.decision.Open() || b.awaited != nil:
	case b.ending:
		return m.endTurn()
	case b.running:
		due := beat{b, m.frame.Ask.ID}
		return board.Reply{Cmd: tea.Tick(runningPace, func(time.Time) tea.Msg { return due })}
	}
	return board.Reply{}
}

func (m *model) takeBeat(due beat) board.Reply {
	if due.bridge != m.bridge || !m.bridge.running || !m.decision.Open() || m.frame.Ask.ID != due.ask {
		return board.Reply{}
	}
	return m.endTurn()
}

func (m *model) toggleRunning() board.Reply {
	m.bridge.running = !m.bridge.running
	return m.carryOn()
}

func (m *model) endTurn() board.Reply {
	if !m.decision.Open() {
		return board.Reply{}
	}
	if m.bridge.ending = true; m.bridge.awaited != nil {
		return board.Reply{}
	}
	m.picked = 0
	return m.decision.Answer(m.bridge.plan(m.scene).action())
}
