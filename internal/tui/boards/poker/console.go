package poker

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/rules/poker"
	"github.com/agon/agon/tui/board"
)

const consoleWidth, consoleHeight = 46, 7

// drawConsole draws the viewer's own panel: tech, then the controls.
func (m *model) drawConsole(a canvas.Area) {
	theme, seat := a.Theme(), int(m.scene.Viewer)
	panel := widget.Panel{Title: widget.SeatName(theme, &m.frame, seat).Text}
	live := m.deciding() && m.reveal == nil
	if live {
		panel.Color, panel.Note = theme.SeatIn(&m.frame, seat), "your move"
	}
	a = panel.Draw(a)
	rows := lines{rest: a, airy: a.H >= 9}
	if a.H >= 11 {
		rows.rest = a.Inset(0, 1)
	}
	m.drawTech(rows.next())
	switch {
	case !live:
		widget.Paragraph(rows.rest, widget.Plain(m.waiting(), theme.Muted))
	case m.scene.Phase == poker.Joining:
		m.drawJoining(&rows)
	default:
		m.drawBidding(&rows)
	}
}

// lines hands out an area's lines, with a blank one after each if it is airy.
type lines struct {
	rest canvas.Area
	airy bool
}

func (l *lines) next() (line canvas.Area) {
	line, l.rest = l.rest.SplitY(1)
	if l.airy {
		_, l.rest = l.rest.SplitY(1)
	}
	return line
}

func (m *model) drawTech(line canvas.Area) {
	theme, tech := line.Theme(), m.secret().Tech
	x := line.Print(0, 0,
		widget.Plain("Tech   ", theme.Muted),
		widget.Strong(fmt.Sprintf("%-3d ", tech), theme.Accent))
	end := line.PrintRight(0, widget.Plain(" secret", theme.Faint))
	// The gauge is full at about what four rounds and four auctions give.
	full := 2 * (m.scene.Options.BaseTech + m.scene.Options.BidTech)
	widget.Bar(line.Sub(x, 0, end-x, 1), float64(tech)/float64(full), theme.Accent)
}

func (m *model) waiting() string {
	switch me := m.me(); {
	case m.reveal.flying():
		return "The mission is under way."
	case m.reveal != nil && !me.Out():
		return m.missionOutcome()
	case m.scene.Phase == poker.Over:
		return fmt.Sprintf("The game is over, with a score of %d.", me.Bankroll-me.Debt)
	case me.Out():
		return fmt.Sprintf("Out of the game since round %d.", me.OutRound)
	case m.secret().Aboard:
		return "Launched. The others choose whether to join."
	}
	return "Waiting for the table."
}

func (m *model) missionOutcome() string {
	switch mission := m.reveal.mission; {
	case mission.Winner == m.scene.Viewer:
		return fmt.Sprintf("You mined the asteroid, for %d.", mission.Payoff)
	case slices.Contains(mission.Participants, int(m.scene.Viewer)):
		return "You came back with nothing."
	}
	return "You stayed home, and keep your tech."
}

func (m *model) drawBidding(rows *lines) {
	theme := rows.rest.Theme()
	bid, launch := rows.next().SplitX(21)
	m.drawField(bid, "Bid    ", bidField)
	box := widget.Plain("[ ] Launch", theme.Text)
	if m.entry.launch {
		box = widget.Strong("[x] Launch", theme.Warn)
	} else if m.secret().Tech == 0 {
		box.Style = widget.Faded(theme)
	}
	x := m.buttons.Text(launch, 1, box, m.pressing("l"))
	launch.Print(x, 0, widget.Plain(fmt.Sprintf(" costs %d", m.scene.Options.LaunchCost), theme.Faint))
	if m.loans() {
		borrow, repay := rows.next().SplitX(22)
		m.drawField(borrow, "Borrow ", borrowField)
		m.drawField(repay, "Repay ", repayField)
	} else if !rows.airy && rows.rest.H > 2 {
		rows.next()
	}
	line := rows.next()
	x = m.buttons.Draw(line, 0, m.bidLabel(), theme.Accent, m.pressing("enter"))
	if m.entry.amounts[bidField] != poker.Pass {
		m.buttons.Draw(line, x+2, "Pass", board.None, m.pressing("x"))
	}
	widget.Paragraph(rows.rest, m.advice(theme))
}

func (m *model) pressing(name string) func() board.Reply {
	return func() board.Reply { return m.press(name) }
}

func (m *model) drawField(line canvas.Area, label string, f field) {
	theme := line.Theme()
	nudging := func(by int) func() board.Reply {
		return func() board.Reply {
			if m.deciding() {
				m.nudge(f, by)
			}
			return board.Reply{}
		}
	}
	amount := strconv.Itoa(m.entry.amounts[f])
	if m.entry.amounts[f] == poker.Pass {
		amount = "pass"
	} else if len(amount) > 6 {
		amount = widget.Compact(float64(m.entry.amounts[f]))
	}
	value := canvas.Span{Text: fmt.Sprintf("%6s ", amount), Style: canvas.Style{Fg: theme.Text, Bg: theme.Surface}}
	if m.entry.focus == f {
		value.Style = canvas.Style{Fg: theme.Cursor, Attr: canvas.Bold | canvas.Reverse}
	}
	x := line.Text(0, 0, label, canvas.Fg(theme.Muted))
	x = m.buttons.Text(line, x, widget.Strong("− ", theme.Accent), nudging(-1))
	x = m.buttons.Text(line, x, value, nudging(0))
	m.buttons.Text(line, x, widget.Strong(" +", theme.Accent), nudging(1))
}

func (m *model) bidLabel() string {
	label := "Pass"
	if bid := m.entry.amounts[bidField]; bid != poker.Pass {
		label = "Bid " + strconv.Itoa(bid)
	}
	if m.entry.launch {
		label += " and launch"
	}
	return label
}

// advice gives the one thing that most needs saying about the entry.
func (m *model) advice(theme *board.Theme) canvas.Span {
	e, options := m.entry, &m.scene.Options
	loan := e.amounts[borrowField] - e.amounts[repayField]
	hint, hinted := widget.Hint[poker.Action](&m.decision)
	switch {
	case e.refusal != "":
		return say(theme.Bad, "%s", e.refusal)
	case e.amounts[bidField] > m.me().Bankroll+loan:
		return say(theme.Bad, "! Winning at this price bankrupts you.")
	case hinted:
		return say(theme.Good, "★ Hint: %s", describe(hint, m.scene.Phase))
	case m.scene.Phase == poker.Joining:
		return say(theme.Muted, "Most tech has the best chance to win.")
	case e.focus != bidField:
		debt := m.me().Debt + loan
		return say(theme.Muted, "Debt %d of %d costs %d a round.", debt, options.LoanLimit, options.Interest(debt))
	case e.launch:
		return say(theme.Muted, "The mission uses up all your tech.")
	}
	return say(theme.Muted, "The top bid buys 0 to %d tech.", options.BidTech-1)
}

func describe(action poker.Action, phase poker.Phase) string {
	words := "pass"
	switch {
	case phase == poker.Joining && action.Join:
		return "join"
	case phase == poker.Joining:
		return "stay home"
	case action.Bid >= 0:
		words = "bid " + strconv.Itoa(action.Bid)
	}
	if action.Launch {
		words += " and launch"
	}
	return words
}

func (m *model) drawJoining(rows *lines) {
	theme := rows.rest.Theme()
	question := "Someone has launched. Join them?"
	if !m.scene.Launched {
		question = "The auctions are over. Fly?"
	}
	rows.next().Print(0, 0, widget.Strong(question, theme.Text))
	if !rows.airy && rows.rest.H > 2 {
		rows.next()
	}
	join, stay := board.None, theme.Accent
	if m.entry.join {
		join, stay = stay, join
	}
	line := rows.next()
	x := m.buttons.Draw(line, 0, fmt.Sprintf("Join for %d", m.scene.Options.LaunchCost), join, m.pressing("y"))
	m.buttons.Draw(line, x+2, "Stay home", stay, m.pressing("n"))
	widget.Paragraph(rows.rest, m.advice(theme))
}
