package screen

import (
	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/internal/tui/draw/canvas"
)

// Scroll moves a position, from 0 to last, as the usual keys and the wheel ask.
func Scroll(msg tea.Msg, at, last, page int) int {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		switch msg.String() {
		case "up", "k":
			at--
		case "down", "j":
			at++
		case "pgup":
			at -= page
		case "pgdown":
			at += page
		case "home":
			at = 0
		case "end":
			at = last
		}
	case tea.MouseWheelMsg:
		switch msg.Button {
		case tea.MouseWheelUp:
			at--
		case tea.MouseWheelDown:
			at++
		}
	}
	return max(min(at, last), 0)
}

// A List is a cursor over rows of one line each, which scrolls to keep it in
// view. The zero value is ready.
type List struct {
	At int
	// Heading, unless nil, picks the rows that the cursor passes over. The last row
	// is never one.
	Heading func(row int) bool

	top  int
	area canvas.Area // as of the latest Draw
}

// Update moves the cursor, and reports whether its row was chosen: by enter, or
// by a click on the row that it was on already. The list must lie in a page's body.
func (l *List) Update(msg tea.Msg, rows int) (chosen bool) {
	from := l.At
	l.At = Scroll(msg, l.At, rows-1, max(l.area.H-1, 1))
	for l.At < from && l.At > 0 && l.heading(l.At) {
		l.At--
	}
	l.settle(rows)
	switch msg := InBody(msg).(type) {
	case tea.KeyPressMsg:
		return msg.String() == "enter" && rows > 0
	case tea.MouseClickMsg:
		if _, y, inside := l.area.Locate(msg.X, msg.Y); inside && msg.Button == tea.MouseLeft && l.top+y < rows && !l.heading(l.top+y) {
			chosen, l.At = l.At == l.top+y, l.top+y
		}
	}
	return chosen
}

func (l *List) heading(row int) bool { return l.Heading != nil && l.Heading(row) }

// settle puts the cursor on a row that can be chosen.
func (l *List) settle(rows int) {
	l.At = max(min(l.At, rows-1), 0)
	for l.At < rows-1 && l.heading(l.At) {
		l.At++
	}
}

// Draw marks the cursor's row, and has each row that fits drawn beside the mark.
func (l *List) Draw(a canvas.Area, rows int, draw func(a canvas.Area, row int)) {
	l.area = a
	l.settle(rows)
	margin := min(1, (a.H-1)/2)
	l.top = max(min(max(min(l.top, l.At-margin), l.At+margin-a.H+1), rows-a.H), 0)
	for y := range min(a.H, rows-l.top) {
		theme, line := a.Theme(), a.Row(y)
		switch row := l.top + y; {
		case row == l.At:
			if theme.Rich() {
				line.Fill(theme.Surface)
			}
			line.Put(0, 0, '▸', canvas.Strong(theme.Cursor))
		case y == 0 && row > 0:
			line.Put(0, 0, '↑', canvas.Fg(theme.Faint))
		case y == a.H-1 && row < rows-1:
			line.Put(0, 0, '↓', canvas.Fg(theme.Faint))
		}
		draw(line.Sub(2, 0, a.W-3, 1), l.top+y)
	}
}
