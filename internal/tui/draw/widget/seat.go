package widget

import (
	"slices"
	"time"

	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/tui/board"
)

// SeatName gives a seat's glyph and name in its colour, faint once it is out.
func SeatName(theme *board.Theme, frame *board.Frame, seat int) canvas.Span {
	style := canvas.Fg(theme.SeatIn(frame, seat))
	if frame.Seat(seat).Out() {
		style = Faded(theme)
	}
	return canvas.Span{Text: theme.Glyph(seat) + " " + frame.Seat(seat).Name, Style: style}
}

// SeatSign gives one cell that says what a seat is doing: a cross when it is
// out, an arrow when this screen decides for it, a spinner when others wait.
func SeatSign(theme *board.Theme, frame *board.Frame, seat int) canvas.Span {
	// Bots that answer at once would only make the spinner flicker.
	const noticeable = 150 * time.Millisecond
	switch s := frame.Seat(seat); {
	case s.Out():
		return Plain("✗", theme.Bad)
	case frame.Ask != nil && frame.Ask.Seat == seat:
		return Strong("▸", theme.Cursor)
	case s.Thinking && s.Thought >= noticeable:
		return Plain(Spinner(s.Thought), theme.Accent)
	}
	return canvas.Span{Text: " "}
}

// Faded gives the style of what is out of play or out of reach.
func Faded(theme *board.Theme) canvas.Style {
	if theme.Mono() {
		return canvas.Style{Attr: canvas.Dim}
	}
	return canvas.Fg(theme.Faint)
}

// SeatsBy lists so many seats in an order. Equals keep theirs.
func SeatsBy(count int, compare func(a, b int) int) []int {
	seats := make([]int, count)
	for seat := range seats {
		seats[seat] = seat
	}
	slices.SortStableFunc(seats, compare)
	return seats
}
