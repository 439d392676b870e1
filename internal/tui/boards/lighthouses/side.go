package lighthouses

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/rules/lighthouses"
)

func (m *model) drawSide(a canvas.Area) {
	if a.Empty() {
		return
	}
	const inspectorHeight, leastChart, leastForHoldings = 6, 5, 18
	a, inspector := a.SplitY(a.H - inspectorHeight - a.H/32)
	seats, chart := a.SplitY(len(m.scene.Players) + 3)
	if chart.H < leastChart {
		seats, chart = a.SplitY(a.H)
	}
	round := "Round " + strconv.Itoa(m.scene.Round)
	if m.scene.Rounds > 0 {
		round += "/" + strconv.Itoa(m.scene.Rounds)
	}
	m.drawSeats(widget.Panel{Title: round}.Draw(seats))
	if chart.H >= leastForHoldings {
		var holdings canvas.Area
		chart, holdings = chart.SplitY(max(chart.H-len(m.scene.Lighthouses)-2, chart.H/2))
		m.drawHoldings(widget.Panel{Title: "Lighthouses"}.Draw(holdings))
	}
	m.drawChart(chart)
	m.drawInspector(inspector)
}

// drawSeats lists the seats; if not all fit, the viewer's and then the leaders.
func (m *model) drawSeats(a canvas.Area) {
	theme := a.Theme()
	order := cmp.Compare[int]
	if len(m.scene.Players) >= a.H {
		order = m.byStanding
	}
	table := widget.Grid{Columns: []widget.Column{
		{Flex: true, Min: 7}, {Title: "score", Right: true}, {Title: "gain", Right: true},
		{Title: towerSign, Right: true, Min: 2}, {Title: "╱", Right: true, Min: 2}, {Title: "△", Right: true, Min: 2},
	}}
	signs, rest := a.SplitX(1)
	for row, seat := range widget.SeatsBy(len(m.scene.Players), order) {
		player := m.scene.Players[seat]
		figure := func(n int) canvas.Span { return widget.Plain(strconv.Itoa(n), theme.Muted) }
		score := widget.Plain("?", theme.Faint)
		if player.Score != lighthouses.Unknown {
			score = widget.Strong(strconv.Itoa(player.Score), theme.Text)
		}
		signs.Print(0, row+1, widget.SeatSign(theme, &m.frame, seat))
		table.Rows = append(table.Rows, []canvas.Span{
			widget.SeatName(theme, &m.frame, seat), score,
			widget.Plain("+"+strconv.Itoa(player.Income), theme.Text),
			figure(player.Lighthouses), figure(player.Links), figure(player.Triangles),
		})
	}
	if a.W < 34 {
		table.Columns = table.Columns[:3]
	}
	table.Draw(rest)
}

func (m *model) byStanding(a, b int) int {
	first, second := m.scene.Players[a], m.scene.Players[b]
	switch {
	case a == m.scene.Viewer:
		return -1
	case b == m.scene.Viewer:
		return 1
	}
	return cmp.Or(second.Score-first.Score, second.Income-first.Income)
}

// drawChart charts the scores that the audience knows. The public knows none,
// and gets each seat's gain.
func (m *model) drawChart(a canvas.Area) {
	theme := a.Theme()
	history, known, most := make([][]float64, len(m.scene.Players)), false, 1
	for seat, player := range m.scene.Players {
		history[seat], known, most = player.History, known || player.History != nil, max(most, player.Income)
	}
	if known {
		widget.Chart{Series: widget.SeatSeries(theme, &m.frame, history), Zero: true}.Draw(widget.Panel{Title: "Score"}.Draw(a))
		return
	}
	a = widget.Panel{Title: "Gain a round"}.Draw(a)
	for seat, player := range m.scene.Players {
		color := theme.SeatIn(&m.frame, seat)
		a.Text(0, seat, theme.Glyph(seat), canvas.Fg(color))
		widget.Bar(a.Sub(2, seat, a.W, 1), float64(player.Income)/float64(most), color)
	}
}

// drawHoldings lists the lighthouses, the strongest first.
func (m *model) drawHoldings(a canvas.Area) {
	theme := a.Theme()
	sorted := slices.Clone(m.scene.Lighthouses)
	slices.SortStableFunc(sorted, func(a, b lighthouses.Lighthouse) int { return b.Energy - a.Energy })
	table := widget.Grid{Columns: []widget.Column{{}, {}, {Right: true}, {Flex: true}, {Min: 1}}}
	for _, l := range sorted {
		row := []canvas.Span{widget.Plain(l.Position.String(), theme.Muted), widget.Plain(towerSign, theme.Faint), {}, {}, {}}
		if l.Owner != lighthouses.Nobody {
			row[1] = widget.Plain(theme.Glyph(l.Owner), theme.SeatIn(&m.frame, l.Owner))
			row[2] = widget.Plain(strconv.Itoa(l.Energy), theme.Text)
		}
		if l.HaveKey {
			row[4] = widget.Strong(keySign, theme.Cursor)
		}
		table.Rows = append(table.Rows, row)
	}
	bars := table.Draw(a)[3]
	for y, l := range sorted {
		widget.Bar(bars.Row(y), float64(l.Energy)/float64(max(sorted[0].Energy, 1)), theme.SeatIn(&m.frame, l.Owner))
	}
}
