package standings

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/agon/agon/internal/contest/tournament"
	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/tui/board"
)

// An entry in the list of matches is running or has ended.
type entry struct {
	number  int
	running *tournament.Live
	ended   *store.Summary
}

func entriesOf(r *tournament.Report) (entries []entry) {
	for i, live := range r.Running {
		entries = append(entries, entry{number: live.Number, running: &r.Running[i]})
	}
	for i, match := range r.Recent {
		entries = append(entries, entry{number: match.Number, ended: &r.Recent[i]})
	}
	return entries
}

func (m *model) drawMatches(a canvas.Area) {
	panel := widget.Panel{Title: "Matches"}
	if running := len(m.report.Running); running > 0 {
		panel.Note = fmt.Sprint(running, " running")
	}
	if inside := panel.Draw(a); len(m.entries) == 0 {
		inside.PrintCenter(inside.H/2, widget.Plain("No match has begun yet.", a.Theme().Muted))
		return
	}
	m.list.Draw(a.Inset(1, 1), len(m.entries), m.drawEntry)
}

func (m *model) drawEntry(a canvas.Area, row int) {
	theme, e := a.Theme(), m.entries[row]
	number, rest := a.SplitX(len(strconv.Itoa(m.report.Planned)))
	number.PrintRight(0, widget.Plain(strconv.Itoa(e.number+1), theme.Faint))
	if e.ended != nil {
		rest.Print(3, 0, resultSpans(theme, e.ended.Seats)...)
		return
	}
	elapsed := time.Since(e.running.Began)
	where := strings.TrimSpace(e.running.Worker + "  " + widget.Clock(elapsed))
	rest = widget.LeftOf(rest, widget.Plain(where, theme.Muted))
	rest.Print(1, 0, widget.Plain(widget.Spinner(elapsed)+" ", theme.Accent), widget.Plain(strings.Join(e.running.Names, " – "), theme.Text))
}

// resultSpans writes the seats in the order that they finished: "Ada › Bob = Eve".
func resultSpans(theme *board.Theme, seats []store.Seat) (spans []canvas.Span) {
	order := slices.SortedStableFunc(slices.Values(seats), func(a, b store.Seat) int { return a.Compare(b.SeatResult) })
	for i, seat := range order {
		if i > 0 && seat.Compare(order[i-1].SeatResult) == 0 {
			spans = append(spans, widget.Plain(" = ", theme.Faint))
		} else if i > 0 {
			spans = append(spans, widget.Plain(" › ", theme.Faint))
		}
		switch {
		case seat.Out():
			spans = append(spans, widget.Plain(fmt.Sprintf("%s (%s)", seat.Name, seat.Status), theme.Bad))
		case seat.Compare(order[0].SeatResult) == 0:
			spans = append(spans, widget.Plain(seat.Name, theme.Text))
		default:
			spans = append(spans, widget.Plain(seat.Name, theme.Muted))
		}
	}
	return spans
}
