package lighthouses

import (
	"fmt"
	"strconv"

	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/rules/lighthouses"
	"github.com/agon/agon/tui/board"
)

const consoleHeight = 3

// drawConsole draws what the viewer holds, the buttons, and a line of advice.
func (m *model) drawConsole(a canvas.Area) {
	if a.Empty() {
		return
	}
	theme, me := a.Theme(), m.me()
	label := func(text string) canvas.Span { return widget.Plain(text, theme.Muted) }
	name := widget.LeftOf(a.Row(0),
		label("energy "), widget.Strong(strconv.Itoa(me.Energy), theme.Cursor),
		label("  keys "), widget.Strong(strconv.Itoa(len(me.Keys)), theme.Text))
	title := []canvas.Span{widget.SeatName(theme, &m.frame, m.scene.Viewer)}
	if m.deciding() {
		title = append(title, widget.Strong("  your move", theme.Text))
	}
	name.Print(0, 0, title...)
	_, below := a.SplitY(1)
	switch _, walking := m.goal(); {
	case m.notice != "":
		widget.Paragraph(below, widget.Plain(m.notice, theme.Bad))
	case m.attack != nil:
		m.drawAttack(below)
	case m.deciding() || walking:
		m.drawButtons(below.Row(0))
		below.Print(0, 1, m.advice(theme))
	}
}

func (m *model) pressing(name string) func() board.Reply {
	return func() board.Reply { return m.press(name) }
}

func (m *model) drawButtons(line canvas.Area) {
	theme, x := line.Theme(), 0
	if _, walking := m.goal(); walking {
		m.buttons.Draw(line, x, "Stop", theme.Accent, m.pressing("space"))
		return
	}
	if m.scene.CanAttack {
		x = m.buttons.Draw(line, x, "Attack", theme.Accent, m.pressing("a")) + 1
	}
	if len(m.scene.Targets) > 0 {
		x = m.buttons.Draw(line, x, "Connect", theme.Good, m.pressing("c")) + 1
	}
	m.buttons.Draw(line, x, "Wait", board.None, m.pressing("space"))
}

func (m *model) advice(theme *board.Theme) canvas.Span {
	if hint, ok := widget.Hint[lighthouses.Action](&m.decision); ok {
		return widget.Plain("★ Hint: "+describe(hint), theme.Good)
	}
	text := "Point at a lighthouse, and press enter to go."
	switch goal, walking := m.goal(); {
	case walking:
		text = fmt.Sprintf("Walking to %v.", goal)
	case m.verb() == connecting:
		text = fmt.Sprintf("Enter links to %v, and spends its key.", m.cursor)
	case m.verb() == going && len(m.route(m.cursor)) == 0:
		text = "No way leads there over land."
	case m.verb() == going:
		text = fmt.Sprintf("Enter walks there in %s.", widget.Count(len(m.route(m.cursor)), "round"))
	case len(m.scene.Targets) > 0:
		text = "You can link to a lighthouse marked " + targetSign + "."
	case m.scene.CanAttack:
		text = "Attack to take this lighthouse, or to feed it."
	}
	return widget.Plain(text, theme.Muted)
}

func describe(action lighthouses.Action) string {
	switch action.Command {
	case lighthouses.Move:
		return "step " + arrow(action.Step)
	case lighthouses.Attack:
		return fmt.Sprintf("attack with %d", action.Energy)
	case lighthouses.Connect:
		return fmt.Sprintf("connect to %v", action.Destination)
	default:
		return "wait"
	}
}

func (m *model) drawAttack(a canvas.Area) {
	theme, line := a.Theme(), a.Row(0)
	amount := canvas.Span{Text: fmt.Sprintf("%6d ", m.attack.energy), Style: canvas.Style{Fg: theme.Cursor, Attr: canvas.Bold | canvas.Reverse}}
	x := m.buttons.Text(line, 0, widget.Strong("− ", theme.Accent), m.pressing("down"))
	x = line.Print(x, 0, amount)
	x = m.buttons.Text(line, x, widget.Strong(" +", theme.Accent), m.pressing("up"))
	x = m.buttons.Draw(line, x+2, "Attack", theme.Accent, m.pressing("enter"))
	m.buttons.Draw(line, x+1, "Cancel", board.None, m.pressing("esc"))
	a.Print(0, 1, widget.Plain(m.forecast(), theme.Muted))
}

// forecast says what the attack would leave.
func (m *model) forecast() string {
	lighthouse, _ := m.lighthouseAt(m.me().Position)
	left := m.attack.energy - lighthouse.Energy
	if lighthouse.Owner == m.scene.Viewer {
		left = m.attack.energy + lighthouse.Energy
	}
	switch {
	case left < 0:
		return fmt.Sprintf("It stays theirs, with %d.", -left)
	case left == 0:
		return "It will be free."
	}
	return fmt.Sprintf("Yours with %d, for %s.", left, widget.Count(roundsLeft(left), "round"))
}

// roundsLeft gives the rounds in which a lighthouse scores, this one included.
func roundsLeft(energy int) int { return (energy + lighthouses.Decay - 1) / lighthouses.Decay }
