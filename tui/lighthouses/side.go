package lighthouses

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/agon/agon/rules/lighthouses"
	"github.com/agon/agon/tui/board"
	"github.com/agon/agon/tui/internal/canvas"
	"github.com/agon/agon/tui/internal/widget"
)

func (m *model) drawSide(a canvas.Area) {
	if a.Empty() {
		return
	}
	const inspectorHeight, leastChart = 6, 5
	a, inspector := a.SplitY(a.H - inspectorHeight - a.H/16)
	seats, chart := a.SplitY(len(m.scene.Players) + 3)
	if chart.H < leastChart {
		seats, chart = a.SplitY(a.H)
	}
	round := "Round " + strconv.Itoa(m.scene.Round)
	if m.scene.Rounds > 0 {
		round += "/" + strconv.Itoa(m.scene.Rounds)
	}
	m.drawSeats(widget.Panel{Title: round}.Draw(seats))
	m.drawChart(chart)
	m.drawInspector(inspector)
}

// drawSeats lists the seats; if not all fit, the viewer's and then the leaders.
func (m *model) drawSeats(a canvas.Area) {
	theme := a.Theme()
	seats := make([]int, len(m.scene.Players))
	for seat := range seats {
		seats[seat] = seat
	}
	if len(seats) >= a.H {
		slices.SortStableFunc(seats, m.byStanding)
	}
	table := widget.Table{Columns: []widget.Column{
		{Flex: true, Min: 7}, {Title: "score", Right: true}, {Title: "gain", Right: true},
		{Title: towerSign, Right: true, Min: 2}, {Title: "╱", Right: true, Min: 2}, {Title: "△", Right: true, Min: 2},
	}}
	signs, rest := a.SplitX(1)
	for row, seat := range seats {
		player := m.scene.Players[seat]
		figure := func(n int) canvas.Span { return canvas.Span{Text: strconv.Itoa(n), Style: canvas.Fg(theme.Muted)} }
		score := canvas.Span{Text: "?", Style: canvas.Fg(theme.Faint)}
		if player.Score != lighthouses.Unknown {
			score = canvas.Span{Text: strconv.Itoa(player.Score), Style: canvas.Strong(theme.Text)}
		}
		signs.Print(0, row+1, widget.SeatSign(theme, &m.frame, seat))
		table.Rows = append(table.Rows, []canvas.Span{
			widget.SeatName(theme, &m.frame, seat), score,
			{Text: "+" + strconv.Itoa(player.Income), Style: canvas.Fg(theme.Text)},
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
	case first.Score != second.Score:
		return second.Score - first.Score
	}
	return second.Income - first.Income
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

func (m *model) drawInspector(a canvas.Area) {
	theme := a.Theme()
	if !m.pointing && m.me() == nil {
		m.drawLegend(widget.Panel{Title: "Key"}.Draw(a))
		return
	}
	panel := widget.Panel{Title: "Water", Note: m.cursor.String()}
	var lines [][]canvas.Span
	if lighthouse, found := m.lighthouseAt(m.cursor); found {
		panel.Title, lines = "Lighthouse", m.lighthouseLines(theme, lighthouse)
	} else if m.land(m.cursor) {
		panel.Title = "Land"
	}
	if m.land(m.cursor) {
		lines = append(lines, m.landLines(theme)...)
	}
	a = panel.Draw(a)
	for y, line := range lines {
		a.Print(0, y, line...)
	}
}

func (m *model) drawLegend(a canvas.Area) {
	theme := a.Theme()
	entries := [][2]canvas.Span{
		{{Text: towerSign + " ", Style: m.plate(theme, lighthouses.Nobody)}, {Text: " free lighthouse"}},
		{{Text: theme.Glyph(0) + strengthSign(400), Style: m.plate(theme, 0)}, {Text: " owner and strength"}},
		{{Text: playerSign + theme.Glyph(0), Style: canvas.Strong(theme.SeatIn(&m.frame, 0))}, {Text: " player"}},
		{{Text: "←→", Style: canvas.Strong(theme.Accent)}, {Text: " inspect a cell"}},
	}
	for y, entry := range entries {
		entry[1].Style = canvas.Fg(theme.Muted)
		a.Print(0, y, entry[:]...)
	}
}

func (m *model) lighthouseLines(theme *board.Theme, l lighthouses.Lighthouse) [][]canvas.Span {
	owner := []canvas.Span{{Text: "free", Style: canvas.Fg(theme.Text)}}
	if l.Owner != lighthouses.Nobody {
		owner = []canvas.Span{{Text: strconv.Itoa(l.Energy) + " ", Style: canvas.Strong(theme.Text)}, widget.SeatName(theme, &m.frame, l.Owner)}
	}
	links := []canvas.Span{{Text: count(len(l.Connections), "link"), Style: canvas.Fg(theme.Muted)}}
	if l.HaveKey {
		links = append(links, canvas.Span{Text: ", your key", Style: canvas.Fg(theme.Cursor)})
	}
	return [][]canvas.Span{owner, links}
}

func (m *model) landLines(theme *board.Theme) [][]canvas.Span {
	p, muted := m.cursor, canvas.Fg(theme.Muted)
	energy := "?"
	if _, seen := m.charge(p); seen {
		energy = strconv.Itoa(m.scene.Energy[p.Y][p.X])
	}
	lines := [][]canvas.Span{{
		{Text: "energy ", Style: muted}, {Text: energy, Style: canvas.Strong(theme.Text)},
		{Text: fmt.Sprintf(", grows %d", m.scene.Growth[p.Y][p.X]), Style: muted},
	}}
	for seat, player := range m.scene.Players {
		if secret := player.Secret; secret != nil && secret.Position == p {
			lines = append(lines, []canvas.Span{
				{Text: fmt.Sprintf("%s %d ", playerSign, secret.Energy), Style: canvas.Fg(theme.Text)}, widget.SeatName(theme, &m.frame, seat),
			})
		}
	}
	for _, triangle := range m.scene.Triangles {
		if slices.Contains(triangle.Lit, p) {
			lines = append(lines, []canvas.Span{{Text: "lit by ", Style: muted}, widget.SeatName(theme, &m.frame, triangle.Owner)})
		}
	}
	return lines
}
