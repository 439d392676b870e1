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

// drawLog lists the latest events that fit, each round numbered once.
func (m *model) drawLog(a canvas.Area) {
	events := m.scene.Events
	if m.reveal.flying() {
		flew := func(e poker.Event) bool { return e.Kind == poker.Flew && e.Round == m.reveal.mission.Round }
		events = events[:slices.IndexFunc(events, flew)+1]
	}
	for m.reveal != nil && len(events) > 0 && events[len(events)-1].Round > m.reveal.mission.Round {
		events = events[:len(events)-1]
	}
	events = events[max(len(events)-a.H, 0):]
	rounds, a := a.SplitX(len(strconv.Itoa(m.scene.Round)))
	_, a = a.SplitX(1)
	for y, event := range events {
		if y == 0 || event.Round != events[y-1].Round {
			rounds.PrintRight(y, widget.Plain(strconv.Itoa(event.Round), a.Theme().Faint))
		}
		a.Print(0, y, m.narrate(a.Theme(), event, a.W)...)
	}
}

// narrate tells an event in about the given width.
func (m *model) narrate(theme *board.Theme, event poker.Event, width int) []canvas.Span {
	words, color := wording(theme, event)
	deed := widget.Plain(words, color)
	return append(m.names(theme, event.Seats, width-canvas.Width(words)), deed)
}

// wording gives what follows the names of an event's seats.
func wording(theme *board.Theme, event poker.Event) (string, board.Color) {
	amount, nobody := money(event.Amount), len(event.Seats) == 0
	switch event.Kind {
	case poker.Discovered:
		return fmt.Sprintf("New asteroid, worth %s+", amount), theme.Text
	case poker.Repaid:
		return "repaid " + amount, theme.Muted
	case poker.Borrowed:
		return "borrowed " + amount, theme.Warn
	case poker.Sold:
		if nobody {
			return "Everyone passed", theme.Muted
		}
		return "bought tech at " + amount, theme.Muted
	case poker.Revealed:
		return "Survey found " + amount + " more", theme.Text
	case poker.Launched:
		return "Someone launched", theme.Warn
	case poker.Closed:
		return "The auctions closed", theme.Muted
	case poker.Flew:
		if nobody {
			return "Nobody flew", theme.Muted
		}
		return "flew", theme.Muted
	case poker.Mined:
		return "mined " + amount, theme.Good
	case poker.Failed:
		return "Nobody won the " + amount, theme.Bad
	case poker.Bankrupted:
		return "went bankrupt", theme.Bad
	default:
		return "left the game", theme.Bad
	}
}

// names lists seats, each followed by a space: by name if there is room, else
// by glyph, else by their number.
func (m *model) names(theme *board.Theme, seats []int, room int) []canvas.Span {
	var full, short []canvas.Span
	for _, seat := range seats {
		style := canvas.Fg(theme.SeatIn(&m.frame, seat))
		full = append(full, canvas.Span{Text: theme.Glyph(seat) + " " + m.frame.Seat(seat).Name + " ", Style: style})
		short = append(short, canvas.Span{Text: theme.Glyph(seat) + " ", Style: style})
	}
	switch {
	case len(seats) == 0 || canvas.SpansWidth(full...) <= room:
		return full
	case canvas.SpansWidth(short...) <= room || len(seats) == 1:
		return short
	}
	return []canvas.Span{widget.Plain(strconv.Itoa(len(seats))+" seats ", theme.Text)}
}

func say(color board.Color, format string, args ...any) canvas.Span {
	return widget.Plain(fmt.Sprintf(format, args...), color)
}
