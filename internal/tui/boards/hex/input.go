package hex

import (
	"cmp"
	"fmt"
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/rules/hex"
	"github.com/agon/agon/tui/board"
)

func (m *model) Keys() []key.Binding {
	arrows := func(help string) key.Binding { return widget.Key("←↑↓→", help, "left", "up", "down", "right") }
	switch {
	case m.position == nil || !m.decision.Open():
		return nil
	case m.lifted != nil:
		return []key.Binding{
			widget.Key("enter", "move", "enter", "space"), arrows("aim"), widget.Key("esc", "put back", "esc"),
		}
	}
	choose := "pick up"
	if m.placing() {
		choose = "place"
	}
	return []key.Binding{
		widget.Key("enter", choose, "enter", "space"), widget.Key("tab", "next", "tab", "shift+tab"), arrows("point"),
	}
}

// Capturing holds while a checker is lifted, so that esc puts it back.
func (m *model) Capturing() bool { return m.lifted != nil }

func (m *model) Update(msg tea.Msg) board.Reply {
	if m.position == nil {
		return board.Reply{}
	}
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return m.press(msg.String())
	case tea.MouseMotionMsg:
		if cell, on := m.layout.cellAt(msg.X, msg.Y); on && m.decision.Open() {
			m.cursor = cell
		}
	case tea.MouseClickMsg:
		cell, on := m.layout.cellAt(msg.X, msg.Y)
		if on && msg.Button == tea.MouseLeft {
			m.cursor, m.pointing = cell, true
			return m.choose()
		}
		m.putBack()
	}
	return board.Reply{}
}

func (m *model) press(name string) board.Reply {
	m.notice = ""
	switch name {
	case "enter", "space":
		return m.choose()
	case "tab":
		m.cycle(1)
	case "shift+tab":
		m.cycle(-1)
	case "left", "h":
		m.steer(-1, 0)
	case "right", "l":
		m.steer(1, 0)
	case "up", "k":
		m.steer(0, -1)
	case "down", "j":
		m.steer(0, 1)
	default:
		m.putBack()
	}
	return board.Reply{}
}

func (m *model) putBack() {
	if m.lifted != nil {
		m.cursor, m.lifted = *m.lifted, nil
	}
}

// choices lists the cells at which enter does something, from left to right.
func (m *model) choices() []hex.Cell {
	var cells []hex.Cell
	for _, move := range m.position.Legal {
		if m.lifted == nil {
			cells = append(cells, move.From)
		} else if move.From == *m.lifted {
			cells = append(cells, move.To)
		}
	}
	slices.SortFunc(cells, func(a, b hex.Cell) int {
		ax, ay := m.layout.grid(a)
		bx, by := m.layout.grid(b)
		return cmp.Or(ax-bx, ay-by)
	})
	return slices.Compact(cells)
}

func (m *model) nearestChoice() hex.Cell {
	choices := m.choices()
	if len(choices) == 0 {
		return m.cursor
	}
	return slices.MinFunc(choices, func(a, b hex.Cell) int { return a.Sub(m.cursor).Ring() - b.Sub(m.cursor).Ring() })
}

func (m *model) cycle(step int) {
	choices := m.choices()
	if len(choices) == 0 {
		return
	}
	m.pointing = true
	if at := slices.Index(choices, m.cursor); at >= 0 {
		m.cursor = choices[(at+step+len(choices))%len(choices)]
	} else {
		m.cursor = m.nearestChoice()
	}
}

// steer moves the cursor on screen, or aims a lifted checker left, ahead or right.
func (m *model) steer(dx, dy int) {
	m.pointing = true
	if m.lifted == nil {
		m.cursor = m.layout.neighbour(m.cursor, dx, dy)
		return
	}
	targets := m.choices()
	if dx != 0 {
		m.cursor = targets[min(max(slices.Index(targets, m.cursor)+dx, 0), len(targets)-1)]
		return
	}
	m.cursor = m.straightest(targets)
}

func (m *model) straightest(targets []hex.Cell) hex.Cell {
	swerve := func(to hex.Cell) int {
		step := to.Sub(*m.lifted)
		return int(max(step.Q-step.R, step.R-step.Q))
	}
	return slices.MinFunc(targets, func(a, b hex.Cell) int { return swerve(a) - swerve(b) })
}

// aim leaves a move one press of enter away.
func (m *model) aim(move hex.Move) {
	if !slices.Contains(m.position.Legal, move) {
		return
	}
	m.cursor, m.lifted, m.notice = move.To, nil, ""
	if !move.Places() {
		m.lifted = &move.From
	}
}

// choose acts on the cell under the cursor. It never sends an illegal move,
// since a referee across the network would take that for a forfeit.
func (m *model) choose() board.Reply {
	if !m.decision.Open() {
		return board.Reply{}
	}
	m.notice = ""
	move := hex.Place(m.cursor)
	if m.lifted != nil {
		move.From = *m.lifted
	}
	canMove := func(legal hex.Move) bool { return legal.From == m.cursor }
	switch {
	case slices.Contains(m.position.Legal, move):
		m.lifted, m.pointing = nil, false
		return m.decision.Answer(move)
	case m.lifted != nil && *m.lifted == m.cursor:
		m.putBack()
	case slices.ContainsFunc(m.position.Legal, canMove):
		m.lifted = new(m.cursor)
		m.cursor = m.straightest(m.choices())
	default:
		m.notice = m.objection()
	}
	return board.Reply{}
}

// objection says why nothing can be done at the cursor.
func (m *model) objection() string {
	mover, owner := m.position.ToMove, m.position.Owner(m.cursor)
	switch {
	case m.placing() && owner == hex.Nobody:
		return m.placingObjection()
	case m.placing() || m.lifted != nil && owner == 1-mover:
		return "That cell is taken."
	case owner == mover:
		return "That checker is blocked."
	case m.lifted != nil:
		return "A checker moves one step forward."
	}
	return "Pick up one of your checkers first."
}

func (m *model) placingObjection() string {
	enemies := 0
	for _, step := range hex.Directions() {
		switch m.position.Owner(m.cursor.Add(step)) {
		case m.position.ToMove:
			return "That cell touches a stone of your own."
		case 1 - m.position.ToMove:
			enemies++
		}
	}
	return fmt.Sprintf("That cell touches %d enemy stones, and must touch exactly 1.", enemies)
}
