// Package pane holds what the match and the replay both put around a board: the
// pane of the seats' logs, the speed, the point of view and the result.
package pane

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"charm.land/bubbles/v2/key"
	"github.com/charmbracelet/x/ansi"

	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/internal/tui/screen"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/tui/board"
)

const (
	sideFrom    = 124 // the narrowest window in which the pane stands beside the board
	panelHeight = 8
)

// A Sheet is what the pane says about one seat.
type Sheet struct {
	Head   []canvas.Span     // one line
	Action string            // wrapped below the head, over at most half of the sheet
	Lines  []referee.LogLine // oldest first; the last ones are shown
	Empty  string            // stands in for the lines when there are none
}

// Logs is the pane of the seats' logs. It shows as many seats as fit, and its
// key turns to the next ones and at last closes it. The zero value is closed.
type Logs struct {
	seats  []int // those still to be turned to, the shown ones first
	shown  int   // as of the latest View
	scroll int   // lines back from the end
	canvas canvas.Canvas
}

// Open reports whether the pane shows.
func (l *Logs) Open() bool { return len(l.seats) > 0 }

// Key gives the binding that calls for Turn.
func (l *Logs) Key() key.Binding {
	switch {
	case !l.Open():
		return widget.Key("L", "logs", "L")
	case len(l.seats) > max(l.shown, 1):
		return widget.Key("L", "next log", "L")
	}
	return widget.Key("L", "close log", "L")
}

// ScrollKey goes back and forth in the logs.
func (l *Logs) ScrollKey() screen.Shortcut {
	const stride = 3
	return screen.Either(screen.When(l.Open(), widget.Key("{ }", "scroll log", "{", "}")), func(by int) {
		l.scroll = max(l.scroll-by*stride, 0)
	})
}

// Turn opens the pane on these seats, or turns to the next of them.
func (l *Logs) Turn(seats []int) {
	if l.scroll = 0; l.Open() {
		seats = l.seats[min(max(l.shown, 1), len(l.seats)):]
	}
	l.seats = seats
}

// View gives a body of the board and, if it is open, the pane. sheet need give no
// more than the last so many lines.
func (l *Logs) View(theme *board.Theme, width, height int, b board.Board, frame *board.Frame, sheet func(seat, lines int) Sheet) string {
	if width <= 0 || height <= 0 {
		return ""
	}
	if !l.Open() {
		return b.View(theme, width, height)
	}
	if width >= sideFrom {
		side := min(width-80, width/3)
		return screen.Beside(b.View(theme, width-side, height), l.render(theme, side, height, frame, sheet))
	}
	below := min(max(height/3, panelHeight), height)
	return screen.Stack(b.View(theme, width, height-below), l.render(theme, width, below, frame, sheet))
}

func (l *Logs) render(theme *board.Theme, width, height int, frame *board.Frame, sheet func(seat, lines int) Sheet) string {
	rest := l.canvas.Reset(theme, width, height)
	l.shown = min(max(height/panelHeight, 1), len(l.seats))
	furthest := 0
	for i, seat := range l.seats[:l.shown] {
		var a canvas.Area
		a, rest = rest.SplitY(rest.H / (l.shown - i))
		panel := widget.Panel{Title: widget.SeatName(theme, frame, seat).Text, Color: theme.SeatIn(frame, seat)}
		if l.scroll > 0 {
			panel.Note = "scrolled back"
		}
		furthest = max(furthest, sheet(seat, a.H+l.scroll).draw(panel.Draw(a), l.scroll))
	}
	l.scroll = min(l.scroll, furthest)
	return l.canvas.String()
}

// draw gives how far back the sheet could be scrolled.
func (s Sheet) draw(a canvas.Area, scroll int) int {
	theme := a.Theme()
	if s.Head != nil {
		a.Print(0, 0, s.Head...)
		_, a = a.SplitY(1)
	}
	if s.Action != "" {
		room, _ := a.SplitY(max(a.H/2, 1))
		left := widget.Paragraph(room, widget.Strong(text.Shorten(s.Action, room.W*room.H*9/10), theme.Text))
		_, a = a.SplitY(room.H - left.H)
	}
	if len(s.Lines) == 0 {
		widget.Paragraph(a, widget.Plain(s.Empty, theme.Faint))
	}
	const gutter, longest = 5, 1000
	var rows [][]canvas.Span // newest first
	for _, line := range slices.Backward(s.Lines) {
		if len(rows) > a.H+scroll {
			break
		}
		color := theme.Text
		if line.Fault {
			color, line.Text = theme.Bad, "✗ "+line.Text
		}
		// Breaking between words would also part a minus sign from its number.
		wrapped := ansi.Hardwrap(text.Shorten(line.Text, longest), max(a.W-gutter, 1), true)
		for i, part := range slices.Backward(strings.Split(wrapped, "\n")) {
			label := fmt.Sprintf("%*s", gutter, "")
			if i == 0 {
				label = fmt.Sprintf("%*d ", gutter-1, line.Turn+1)
			}
			rows = append(rows, []canvas.Span{widget.Plain(label, theme.Faint), widget.Plain(part, color)})
		}
	}
	furthest := max(len(rows)-a.H, 0)
	rows = rows[min(scroll, furthest):]
	rows = rows[:min(len(rows), a.H)]
	for i, spans := range rows {
		a.Print(0, len(rows)-1-i, spans...)
	}
	return furthest
}

// ByInterest lists the seats: those with a log, other programs, and then the rest.
func ByInterest(game catalog.Game, seats []referee.Identity, logged func(seat int) bool) []int {
	var talkative, programs, rest []int
	for seat, who := range seats {
		kind, _, _ := strings.Cut(who.Kind, ":")
		switch _, builtin := game.Strategy(kind); {
		case logged(seat):
			talkative = append(talkative, seat)
		case builtin || kind == "human":
			rest = append(rest, seat)
		default:
			programs = append(programs, seat)
		}
	}
	return slices.Concat(talkative, programs, rest)
}

// Took writes a thinking time in three figures or so.
func Took(d time.Duration) string {
	switch {
	case d < time.Microsecond:
		return "<1µs"
	case d < time.Millisecond:
		return fmt.Sprintf("%dµs", d.Microseconds())
	case d < 10*time.Millisecond:
		return fmt.Sprintf("%.1fms", d.Seconds()*1000)
	case d < time.Second:
		return fmt.Sprintf("%dms", d.Milliseconds())
	}
	return fmt.Sprintf("%.1fs", d.Seconds())
}
