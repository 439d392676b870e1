package standings

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/agon/agon/internal/contest/schedule"
	"github.com/agon/agon/internal/contest/tournament"
	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/tui/board"
)

const (
	leastCell  = 4
	mostCell   = 8
	placeWidth = 5 // before a name in the cross-table
)

// A window is the part of the standings that fits a panel.
type window struct {
	first, count int
	spacing      int // lines from one row to the next
	// The cross-table has so many rivals, from this one on.
	firstRival, rivals int
}

// line gives the line of a row below the header, counted from the window's first.
func (w window) line(row int) int { return (row+1)*w.spacing - 1 }

// paginate gives the window of the current page. Pages go across a cross-table
// that is too wide, and then down.
func (m *model) paginate(panel canvas.Area) window {
	entrants := len(m.report.Standings)
	w := window{spacing: 1, rivals: entrants}
	if roomy(panel, entrants) {
		w.spacing = 2
	}
	if m.crossed {
		w.rivals = min(max((panel.W-2*border-m.nameWidth()-placeWidth)/leastCell, 1), entrants)
	}
	rows, across := max(panel.H-border-1, 1), (entrants+w.rivals-1)/w.rivals
	m.pages = (entrants + rows - 1) / rows * across
	m.page = m.currentPage()
	w.first, w.firstRival = m.page/across*rows, min(m.page%across*w.rivals, entrants-w.rivals)
	w.count = min(rows, entrants-w.first)
	return w
}

// drawTables gives the column at which it splits the area, or else the middle one.
func (m *model) drawTables(a canvas.Area) (split int) {
	split = a.W / 2
	entrants, w := len(m.report.Standings), m.paginate(a)
	note := ""
	if w.count < entrants {
		note = fmt.Sprintf("%d to %d of %d", w.first+1, w.first+w.count, entrants)
	}
	crossPanel := widget.Panel{Title: "Cross-table", Note: "% of points against each"}
	if m.crossed {
		crossPanel.Note = cmp.Or(note, crossPanel.Note)
		m.drawNamedCross(crossPanel.Draw(a), w)
		return split
	}
	if cell := min((a.W-leastStandings-4)/entrants, mostCell); cell >= leastCell {
		var cross canvas.Area
		a, cross = a.SplitX(a.W - max(cell*entrants+4, canvas.Width(crossPanel.Title)+4))
		m.drawCross(crossPanel.Draw(cross), w)
		split = a.W
	}
	m.drawStandings(widget.Panel{Title: "Standings", Note: note}.Draw(a), w)
	return split
}

// A column of the standings.
type column struct {
	widget.Column
	cell func(tournament.Standing) canvas.Span
}

func (m *model) columns(theme *board.Theme) []column {
	figure := func(title string, value func(tournament.Standing) float64, color board.Color) column {
		return column{widget.Column{Title: title, Right: true}, func(s tournament.Standing) canvas.Span {
			if value(s) == 0 {
				return widget.Plain("·", theme.Faint)
			}
			return widget.Plain(tournament.FormatPoints(value(s)), color)
		}}
	}
	decimals := m.report.Decimals()
	all := []column{
		{widget.Column{Title: "#", Right: true, Min: 2}, func(s tournament.Standing) canvas.Span { return widget.Plain(strconv.Itoa(s.Rank), theme.Muted) }},
		{widget.Column{Title: "Entrant", Min: m.nameWidth()}, func(s tournament.Standing) canvas.Span { return m.name(theme, s) }},
		{widget.Column{Title: "Points", Right: true}, func(s tournament.Standing) canvas.Span {
			return widget.Strong(strconv.FormatFloat(s.Points, 'f', decimals, 64), theme.Text)
		}},
		{widget.Column{Flex: true}, func(tournament.Standing) canvas.Span { return canvas.Span{} }},
		figure("Played", func(s tournament.Standing) float64 { return float64(s.Matches) }, theme.Muted),
		figure("Faults", func(s tournament.Standing) float64 { return float64(s.Faults) }, theme.Warn),
	}
	addIfAny := func(title string, value func(tournament.Standing) float64, color board.Color) {
		if slices.ContainsFunc(m.report.Standings, func(s tournament.Standing) bool { return value(s) > 0 }) {
			all = append(all, figure(title, value, color))
		}
	}
	addIfAny("Forfeits", func(s tournament.Standing) float64 { return float64(s.Forfeits) }, theme.Bad)
	addIfAny("Peak", func(s tournament.Standing) float64 { return s.Peak }, theme.Text)
	addIfAny("Byes", func(s tournament.Standing) float64 { return float64(s.Byes) }, theme.Muted)
	return all
}

const barColumn = 3

// nameWidth is the same on every page.
func (m *model) nameWidth() (width int) {
	const widest = 24
	for _, s := range m.report.Standings {
		width = max(width, canvas.Width(s.Name))
	}
	return min(width, widest)
}

func (m *model) name(theme *board.Theme, s tournament.Standing) canvas.Span {
	name := widget.FitLine(s.Name, m.nameWidth())
	switch {
	case s.Rank == 1 && m.report.Played > 0:
		return widget.Strong(name, theme.Cursor)
	case s.OutIn > 0:
		return canvas.Span{Text: name, Style: canvas.Style{Fg: theme.Muted, Attr: canvas.Dim}}
	}
	return widget.Strong(name, theme.Text)
}

func (m *model) drawStandings(a canvas.Area, w window) {
	theme, shown := a.Theme(), m.report.Standings[w.first:w.first+w.count]
	table := widget.Grid{Gap: 2, Rows: make([][]canvas.Span, w.count*w.spacing)}
	for _, c := range m.columns(theme) {
		table.Columns = append(table.Columns, c.Column)
		for i, s := range shown {
			table.Rows[w.line(i)] = append(table.Rows[w.line(i)], c.cell(s))
		}
	}
	bars, most := table.Draw(a)[barColumn], 0.0
	for _, s := range m.report.Standings {
		most = max(most, m.report.Merit(s))
	}
	for i, s := range shown {
		// An entrant keeps its colour, so that an eye can follow it up and down.
		widget.Bar(bars.Row(w.line(i)), m.report.Merit(s)/most, theme.Seat(s.Entrant))
	}
}

func (m *model) drawNamedCross(a canvas.Area, w window) {
	theme := a.Theme()
	names, cells := a.SplitX(m.nameWidth() + placeWidth)
	for i, s := range m.report.Standings[w.first : w.first+w.count] {
		names.Print(0, 1+w.line(i), widget.Plain(fmt.Sprintf("%3d ", w.first+i+1), theme.Muted), m.name(theme, s))
	}
	m.drawCross(cells, w)
}

// drawCross has the rivals in the order of the standings.
func (m *model) drawCross(a canvas.Area, w window) {
	theme, all := a.Theme(), m.report.Standings
	width := min(max(a.W/w.rivals, leastCell), mostCell)
	for column := range w.rivals {
		rival, cells := w.firstRival+column, a.Sub(column*width+1, 0, width-1, a.H)
		heading := strconv.Itoa(rival + 1)
		if width > leastCell+1 {
			heading = all[rival].Name
		}
		cells.PrintCenter(0, widget.Plain(heading, theme.Muted))
		for i := range w.count {
			if cell := cells.Row(1 + w.line(i)); w.first+i != rival {
				drawTally(cell, m.report.Cross[w.first+i][rival])
			} else {
				cell.PrintCenter(0, widget.Plain("╲", theme.Border))
			}
		}
	}
}

func drawTally(a canvas.Area, tally schedule.Tally) {
	theme := a.Theme()
	if tally.Matches() == 0 {
		a.PrintCenter(0, widget.Plain("·", theme.Faint))
		return
	}
	share, color := tally.Points()/float64(tally.Matches()), theme.Text
	if share > 0.5 {
		color = theme.Good
	} else if share < 0.5 {
		color = theme.Bad
	}
	if theme.Rich() {
		a.Fill(theme.Surface)
	}
	a.PrintCenter(0, widget.Strong(fmt.Sprintf("%3.0f", 100*share), color))
}
