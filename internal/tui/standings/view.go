package standings

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/agon/agon/internal/contest/tournament"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/internal/tui/screen"
	"github.com/agon/agon/tui/board"
)

const (
	// leastStandings is the width that the standings keep beside the cross-table.
	leastStandings = 72
	// leastBeside is the width from which the news stands beside the matches.
	leastBeside = 120
	border      = 2
)

// View draws, in a wide window:
//
//	━━━━━━━━━━━━━━━━━━──────────  120 of 180 matches
//	╭ Standings ─────────╮╭ Cross-table ───────────╮
//	╭ Matches ───────────╮╭ News ──────────────────╮
//
// A narrow one has the standings or the cross-table, and the news below.
func (m *model) View(theme *board.Theme, width, height int) string {
	// The body comes first, since it counts the pages that the keys depend on.
	body := canvas.Render(theme, width, screen.BodyHeight(height), m.drawBody)
	page := screen.Page{
		Title: text.Line(m.report.Name), Detail: []canvas.Span{widget.Plain(text.Line(m.report.Summary()), theme.Muted)},
		Status: []canvas.Span{m.status(theme)}, Keys: m.shortcuts().Keys(), Pinned: m.pinned().Keys(),
	}
	if m.mode == confirming {
		question := "Stop the tournament? Finished matches are kept, and --resume carries on from there."
		page.Dialog = screen.Note(widget.Panel{Title: "Stop", Color: theme.Warn}, question, width)
	}
	return page.Around(theme, width, height, body)
}

func (m *model) status(theme *board.Theme) canvas.Span {
	const longSilence = 10 * time.Minute
	switch r := &m.report; {
	case m.err != nil:
		return widget.Strong("cannot read the results", theme.Bad)
	case r.Finished:
		return widget.Strong("finished", theme.Good)
	case m.Organiser == nil && r.Played > 0 && time.Since(r.Updated) > longSilence:
		return widget.Plain("last match "+r.Updated.Local().Format("Jan 2 15:04"), theme.Warn)
	case r.Left > 0:
		return widget.Strong(tournament.FormatLeft(r.Left)+" left", theme.Text)
	}
	return canvas.Span{}
}

func (m *model) drawBody(a canvas.Area) {
	if m.mode == inviting {
		m.drawInvitation(a)
		return
	}
	margin := min(a.H/36, 1)
	top, rest := a.SplitY(1 + 2*margin)
	m.drawProgress(top.Inset(2, margin))
	news, lowerHeight := m.news, max(rest.H/4, 5)
	if len(news) > 0 && a.W < leastBeside {
		lowerHeight += 4
	}
	// Few entrants get a blank line between them, and leave the rest to the matches.
	upper, lower := rest.SplitY(min(rest.H-lowerHeight, 2*len(m.report.Standings)+border+2))
	if spare := upper.H - (len(m.report.Standings) + border + 1); spare > 0 && !roomy(upper, len(m.report.Standings)) {
		upper, lower = rest.SplitY(upper.H - spare)
	}
	split := min(m.drawTables(upper), 2*a.W/3)
	var newsArea canvas.Area
	if len(news) > 0 && a.W >= leastBeside {
		lower, newsArea = lower.SplitX(split)
	} else if len(news) > 0 {
		lower, newsArea = lower.SplitY(max(lower.H-4, lower.H/2))
	}
	m.drawMatches(lower)
	drawNews(newsArea, news)
}

// roomy reports whether a panel can hold its rows with blank lines between.
func roomy(panel canvas.Area, rows int) bool { return panel.H >= 2*rows+border+2 }

func (m *model) drawProgress(a canvas.Area) {
	theme, r := a.Theme(), &m.report
	if r.Finished {
		a.PrintCenter(0, m.honours(theme)...)
		return
	}
	// The bar keeps its length as the count grows.
	count := fmt.Sprintf("%*d of %d", len(fmt.Sprint(r.Planned)), r.Played, r.Planned)
	bar, _ := a.SplitX(a.PrintRight(0, widget.Strong(count, theme.Text), widget.Plain(" matches", theme.Muted)) - 2)
	widget.Bar(bar, float64(r.Played)/float64(r.Planned), theme.Accent)
}

func (m *model) honours(theme *board.Theme) []canvas.Span {
	var winners []string
	for _, s := range m.report.Standings {
		if s.Rank == 1 {
			winners = append(winners, s.Name)
		}
	}
	verdict := " wins"
	if len(winners) > 1 {
		verdict = " share first place"
	}
	spans := []canvas.Span{widget.Strong("★ "+strings.Join(winners, ", ")+verdict, theme.Cursor)}
	if holders, peak := m.report.PeakPrize(); holders != nil {
		prize := fmt.Sprintf("    peak prize: %s, with %s", strings.Join(holders, ", "), tournament.FormatPoints(peak))
		spans = append(spans, widget.Plain(prize, theme.Text))
	}
	return spans
}

// drawNews has the newest first.
func drawNews(a canvas.Area, news []string) {
	if a.Empty() {
		return
	}
	theme := a.Theme()
	inside, color := widget.Panel{Title: "News", Color: theme.Warn}.Draw(a), theme.Text
	for _, item := range slices.Backward(news) {
		for line := range strings.Lines(item) {
			inside = widget.Paragraph(inside, widget.Plain(text.Line(line), color))
		}
		color = theme.Muted
	}
}

// Invitation gives the words that go before a worker's command.
func Invitation(d *tournament.Definition) string {
	if slices.ContainsFunc(d.Entrants, tournament.Entrant.RunsProgram) {
		return "Run this on each machine that should play, adding --allow-programs if its owner lets the entrants' programs run there:"
	}
	return "Run this on each machine that should play:"
}

// drawInvitation breaks the command as a shell would have it, so that it can be
// selected and pasted.
func (m *model) drawInvitation(a canvas.Area) {
	theme := a.Theme()
	_, a = a.SplitY(1)
	a = widget.Paragraph(a, widget.Plain(Invitation(&m.Tournament.Definition), theme.Muted))
	x, y := 0, 1
	for word := range strings.FieldsSeq(m.Organiser.WorkerCommand) {
		if x > 0 && x+canvas.Width(word)+2 > a.W {
			a.Text(x, y, `\`, canvas.Fg(theme.Faint))
			x, y = 0, y+1
		}
		x = a.Text(x, y, word, canvas.Strong(theme.Text)) + 1
	}
}
