package halite

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/rules/halite"
	"github.com/agon/agon/tui/board"
)

func (m *model) drawSide(a canvas.Area, plan plan) {
	const inspectorHeight, consoleHeight = 5, 4
	seats, a := a.SplitY(len(m.scene.Players) + 3)
	title := fmt.Sprintf("Step %d/%d", m.scene.Step, m.scene.Steps-1)
	m.drawSeats(widget.Panel{Title: title, Note: widget.Compact(m.haliteAtSea()) + " at sea"}.Draw(seats))
	if m.bridge != nil && !m.frame.Over && a.H >= consoleHeight {
		var console canvas.Area
		a, console = a.SplitY(a.H - consoleHeight)
		m.drawConsole(console, plan)
	}
	charts, inspector := a.SplitY(max(a.H-inspectorHeight, 0))
	m.drawCharts(charts)
	if m.pointing {
		m.drawInspector(inspector, plan)
	} else {
		m.drawLegend(widget.Panel{Title: "Key"}.Draw(inspector))
	}
}

func (m *model) haliteAtSea() (total float64) {
	for _, amount := range m.scene.Halite {
		total += amount
	}
	return math.Round(total)
}

func (m *model) drawSeats(a canvas.Area) {
	theme := a.Theme()
	table := widget.Grid{Columns: []widget.Column{
		{Flex: true, Min: 8}, {Title: "bank", Right: true, Min: 5}, {Title: "cargo", Right: true},
		{Title: "ships", Right: true}, {Title: yardSign, Right: true, Min: 2},
	}}
	signs, rest := a.SplitX(1)
	for seat, fleet := range m.scene.Players {
		figure := func(n float64) canvas.Span {
			return widget.Plain(widget.Compact(math.Round(n)), theme.Muted)
		}
		bank := widget.Strong(figure(fleet.Bank).Text, theme.Text)
		if m.scene.Scores[seat] < 0 {
			bank = widget.Plain("out", theme.Faint)
		}
		signs.Print(0, seat+1, widget.SeatSign(theme, &m.frame, seat))
		table.Rows = append(table.Rows, []canvas.Span{
			widget.SeatName(theme, &m.frame, seat), bank,
			figure(fleet.Cargo()), figure(float64(len(fleet.Ships))), figure(float64(len(fleet.Yards))),
		})
	}
	table.Draw(rest)
}

// drawCharts stacks the two charts if there is height for that.
func (m *model) drawCharts(a canvas.Area) {
	const leastHeight = 5
	if a.H < leastHeight-1 {
		return
	}
	banks, fleets := a.SplitX(a.W / 2)
	if a.H >= 2*leastHeight {
		banks, fleets = a.SplitY((a.H + 1) / 2)
	}
	draw := func(area canvas.Area, title string, history [][]float64) {
		widget.Chart{Series: widget.SeatSeries(a.Theme(), &m.frame, history), Zero: true}.Draw(widget.Panel{Title: title}.Draw(area))
	}
	draw(banks, "Bank", m.scene.Banks)
	draw(fleets, "Ships", m.scene.Fleets)
}

func (m *model) drawLegend(a canvas.Area) {
	theme := a.Theme()
	muted := canvas.Fg(theme.Muted)
	sample := func(t tile) canvas.Span {
		t.style.Bg = t.ground
		return canvas.Span{Text: fmt.Sprintf("%-2s", t.first+t.then), Style: t.style}
	}
	halite := []canvas.Span{{Text: ".:░▒", Style: muted}}
	if theme.Rich() {
		halite = nil
		for _, glow := range []float64{0.2, 0.4, 0.6, 0.8} {
			halite = append(halite, canvas.Span{Text: " ", Style: canvas.Style{Bg: waterColor(theme, glow)}})
		}
	}
	a.Print(0, 0, append(halite, canvas.Span{Text: " halite, up to " + widget.Compact(m.scene.MaxCell), Style: muted})...)
	ship := widget.Strong(theme.Glyph(0)+"▄", theme.SeatIn(&m.frame, 0))
	a.Print(0, 1, ship, canvas.Span{Text: " ship and cargo  ", Style: muted}, sample(m.yardTile(theme, 0, 0)), canvas.Span{Text: " yard", Style: muted})
	a.Print(0, 2, sample(wreckTile(theme)), canvas.Span{Text: " collision       ", Style: muted},
		widget.Strong("←→", theme.Accent), canvas.Span{Text: " inspect", Style: muted})
}

func (m *model) drawInspector(a canvas.Area, plan plan) {
	theme, amount := a.Theme(), m.scene.Halite[m.cursor]
	muted, strong := canvas.Fg(theme.Muted), canvas.Strong(theme.Text)
	var lines [][]canvas.Span
	title := "Sea"
	if ship, seat, found := m.shipAt(m.cursor); found {
		title = "Ship"
		lines = append(lines, []canvas.Span{
			{Text: amountText(ship.Cargo), Style: strong}, {Text: " on ship " + ship.ID.String() + " of ", Style: muted}, widget.SeatName(theme, &m.frame, seat),
		})
		if _, planned := plan.orders[ship.ID]; planned {
			lines = append(lines, orderLine(theme, plan, ship.ID))
		}
	}
	if yard, seat, found := m.yardAt(m.cursor); found {
		title = "Yard"
		lines = append(lines, []canvas.Span{{Text: "yard " + yard.ID.String() + " of ", Style: muted}, widget.SeatName(theme, &m.frame, seat)})
		if plan.orders[yard.ID] == halite.Spawn {
			lines = append(lines, orderLine(theme, plan, yard.ID))
		}
	} else {
		lines = append(lines, []canvas.Span{
			{Text: amountText(amount), Style: strong},
			{Text: " halite, " + amountText(math.Trunc(amount*m.scene.CollectRate)) + " to mine a turn", Style: muted},
		})
	}
	lines = append(lines, m.wreckLines(theme)...)
	widget.Lines(widget.Panel{Title: title, Note: m.place(m.cursor)}.Draw(a), lines)
}

func amountText(amount float64) string {
	return strconv.FormatFloat(math.Round(amount*10)/10, 'f', -1, 64)
}

func orderLine(theme *board.Theme, plan plan, unit halite.ID) []canvas.Span {
	order, source := plan.orders[unit], ""
	if plan.personal[unit] {
		source = ", your order"
	} else if order != halite.Hold {
		source = ", as suggested"
	}
	words := strings.TrimSpace(orderSigns[order] + " " + strings.ToLower(order.String()))
	return []canvas.Span{widget.Strong(words, theme.Cursor), widget.Plain(source, theme.Muted)}
}

func (m *model) wreckLines(theme *board.Theme) (lines [][]canvas.Span) {
	for _, wreck := range m.scene.Wrecks {
		if wreck.Cell != m.cursor {
			continue
		}
		what := wreckSign + " sunk with " + amountText(wreck.Cargo) + " "
		if wreck.Yard {
			what = wreckSign + " yard rammed "
		}
		lines = append(lines, []canvas.Span{widget.Plain(what, theme.Bad), widget.SeatName(theme, &m.frame, wreck.Seat)})
	}
	return lines
}

// drawConsole says who steers and what is amiss, over the buttons that end a turn.
func (m *model) drawConsole(a canvas.Area, plan plan) {
	theme, open := a.Theme(), m.decision.Open()
	panel := widget.Panel{Title: "Orders"}
	if open {
		panel.Color = theme.SeatIn(&m.frame, m.bridge.seat)
	}
	a = panel.Draw(a)
	a.Print(0, 0, m.status(theme, plan))
	run := "run"
	if m.bridge.running {
		run = "stop"
	}
	x := m.buttons.Draw(a.Row(1), 0, "end turn", theme.Accent, m.endTurn)
	x = m.buttons.Draw(a.Row(1), x+1, run, board.None, m.toggleRunning)
	m.buttons.Draw(a.Row(1), x+1, "pilot: "+m.bridge.pilotName(), board.None, m.nextPilot)
}

func (m *model) status(theme *board.Theme, plan plan) canvas.Span {
	switch {
	case m.notice != "":
		return widget.Plain(m.notice, theme.Bad)
	case m.picked != 0:
		return widget.Plain("Where to? Point, then space.", theme.Cursor)
	case plan.collides:
		return widget.Plain("Two of your ships would collide.", theme.Warn)
	case m.bridge.running:
		return widget.Plain("Running. Any key stops.", theme.Muted)
	case m.bridge.pilot == nil:
		return widget.Plain("Units with no order hold.", theme.Muted)
	}
	return widget.Plain("The pilot steers what you don't.", theme.Muted)
}
