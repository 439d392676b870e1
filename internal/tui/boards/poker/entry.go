package poker

import (
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/rules/poker"
	"github.com/agon/agon/tui/board"
)

// A field is one of the amounts that go with a bid.
type field int

const (
	bidField field = iota
	borrowField
	repayField
	fieldCount
)

// An entry is a decision in the making. Each decision gets a new one, so that
// nothing of it is left for the next person at the screen.
type entry struct {
	amounts [fieldCount]int
	focus   field
	typing  bool // the next digit adds to the amount, and does not replace it
	launch  bool
	join    bool
	hinted  bool
	refusal string
}

func (m *model) freshEntry() entry {
	fresh := entry{refusal: m.frame.Ask.Refusal}
	if m.secret() != nil {
		fresh.amounts[bidField] = max(min(m.scene.Secrets[m.scene.Viewer].LastBid, m.me().Bankroll), 0)
	}
	return fresh
}

func (e *entry) take(hint poker.Action) {
	*e = entry{
		amounts: [fieldCount]int{max(hint.Bid, poker.Pass), hint.Borrow, hint.Repay},
		launch:  hint.Launch, join: hint.Join, hinted: true,
	}
}

func (m *model) me() poker.Player { return m.scene.Players[m.scene.Viewer] }

func (m *model) loans() bool { return m.scene.Options.LoanLimit > 0 }

// bounds gives the range of a field. One below a bid of 0 is a pass.
func (m *model) bounds(f field) (least, most int) {
	me := m.me()
	switch f {
	case borrowField:
		return 0, max(m.scene.Options.LoanLimit-me.Debt+m.entry.amounts[repayField], 0)
	case repayField:
		return 0, max(min(me.Debt, me.Bankroll), 0)
	default:
		return poker.Pass, poker.MaxBid
	}
}

func (m *model) set(f field, amount int) {
	least, most := m.bounds(f)
	m.entry.focus, m.entry.amounts[f] = f, min(max(amount, least), most)
	_, credit := m.bounds(borrowField)
	m.entry.amounts[borrowField] = min(m.entry.amounts[borrowField], credit)
}

func (m *model) nudge(f field, by int) {
	m.set(f, m.entry.amounts[f]+by)
	m.entry.typing = false
}

// Capturing is never needed, since amounts are typed in digits.
func (*model) Capturing() bool { return false }

func (m *model) Keys() []key.Binding {
	switch {
	case m.reveal != nil:
		return []key.Binding{widget.Key("enter", "skip", "enter", "space")}
	case m.scene == nil || !m.deciding():
		return nil
	case m.scene.Phase == poker.Joining:
		return []key.Binding{widget.Key("y", "join", "y", "j"), widget.Key("n", "stay home", "n")}
	}
	keys := []key.Binding{
		widget.Key("0-9 ↑↓", "amount", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "up", "down"),
		widget.Key("l", "launch", "l", "space"),
		widget.Key("enter", "bid", "enter"),
		widget.Key("x", "pass", "x"),
	}
	if m.loans() {
		keys = append(keys, widget.Key("tab", "loan", "tab", "shift+tab"))
	}
	return keys
}

func (m *model) Update(msg tea.Msg) board.Reply {
	switch msg := msg.(type) {
	case tick:
		return m.advanceReveal(msg)
	case tea.KeyPressMsg:
		return m.press(msg.String())
	case tea.MouseClickMsg:
		if m.reveal != nil {
			m.reveal = nil
		} else if msg.Button == tea.MouseLeft {
			return m.buttons.Click(msg.X, msg.Y)
		}
	case tea.MouseWheelMsg:
		return m.press(map[tea.MouseButton]string{tea.MouseWheelUp: "up", tea.MouseWheelDown: "down"}[msg.Button])
	}
	return board.Reply{}
}

func (m *model) press(name string) board.Reply {
	if m.reveal != nil {
		// Any key skips the mission, but none bids on an asteroid not yet seen.
		if m.reveal = nil; name == "enter" || name == "space" || name == "x" {
			return board.Reply{}
		}
	}
	if m.scene == nil || !m.deciding() {
		return board.Reply{}
	}
	m.entry.refusal = ""
	if m.scene.Phase == poker.Joining {
		return m.pressJoining(name)
	}
	return m.pressBidding(name)
}

func (m *model) pressJoining(name string) board.Reply {
	switch name {
	case "y", "j":
		return m.decision.Answer(poker.Join(true))
	case "n":
		return m.decision.Answer(poker.Join(false))
	case "enter", "space":
		return m.decision.Answer(poker.Join(m.entry.join))
	case "left", "right", "tab", "shift+tab":
		m.entry.join = !m.entry.join
	}
	return board.Reply{}
}

func (m *model) pressBidding(name string) board.Reply {
	e := &m.entry
	steps := map[string]int{"up": 1, "+": 1, "=": 1, "down": -1, "-": -1, "right": 10, "left": -10}
	switch name {
	case "enter":
		return m.send(e.amounts[bidField])
	case "x":
		return m.send(poker.Pass)
	case "l", "space":
		if e.launch = !e.launch; e.launch && m.secret().Tech == 0 {
			e.launch, e.refusal = false, "You need tech to launch."
		}
	case "tab":
		m.shiftFocus(1)
	case "shift+tab":
		m.shiftFocus(fieldCount - 1)
	case "backspace":
		m.set(e.focus, e.amounts[e.focus]/10)
		e.typing = true
	case "0", "1", "2", "3", "4", "5", "6", "7", "8", "9":
		m.typeDigit(int(name[0] - '0'))
	default:
		if step, is := steps[name]; is {
			m.nudge(e.focus, step)
		}
	}
	return board.Reply{}
}

func (m *model) shiftFocus(by field) {
	if m.loans() {
		m.nudge((m.entry.focus+by)%fieldCount, 0)
	}
}

func (m *model) typeDigit(digit int) {
	e := &m.entry
	if e.typing {
		digit += 10 * e.amounts[e.focus]
	}
	m.set(e.focus, digit)
	e.typing = true
}

func (m *model) send(bid int) board.Reply {
	e := m.entry
	return m.decision.Answer(poker.Action{Bid: bid, Launch: e.launch, Borrow: e.amounts[borrowField], Repay: e.amounts[repayField]})
}
