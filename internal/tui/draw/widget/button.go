package widget

import (
	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/tui/board"
)

// Buttons remembers what a view drew that can be clicked. The zero value is
// ready to use.
type Buttons struct{ drawn []button }

type button struct {
	area  canvas.Area
	click func() board.Reply
}

// Reset forgets the buttons, before a new view.
func (b *Buttons) Reset() { b.drawn = b.drawn[:0] }

// Text draws clickable text from column x of a line, and returns the column
// after it.
func (b *Buttons) Text(line canvas.Area, x int, span canvas.Span, click func() board.Reply) int {
	end := line.Text(x, 0, span.Text, span.Style)
	b.drawn = append(b.drawn, button{line.Sub(x, 0, end-x, 1), click})
	return end
}

// Draw is Text in the shape of a button. The default one has a colour.
func (b *Buttons) Draw(line canvas.Area, x int, label string, color board.Color, click func() board.Reply) int {
	theme := line.Theme()
	span := canvas.Span{Text: " " + label + " ", Style: canvas.Style{Fg: theme.Text, Bg: theme.Surface}}
	switch {
	case !theme.Rich() && color == board.None:
		span = canvas.Span{Text: "[" + label + "]"}
	case !theme.Rich():
		span = canvas.Span{Text: "[" + label + "]", Style: canvas.Style{Fg: color, Attr: canvas.Bold | canvas.Reverse}}
	case color != board.None:
		span.Style = canvas.Style{Fg: theme.On(color), Bg: color, Attr: canvas.Bold}
	}
	return b.Text(line, x, span, click)
}

// Click acts on the button under a mouse position, if there is one.
func (b *Buttons) Click(x, y int) board.Reply {
	for _, button := range b.drawn {
		if button.area.Covers(x, y) {
			return button.click()
		}
	}
	return board.Reply{}
}
