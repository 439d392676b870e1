package widget

import (
	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/tui/board"
)

// A Panel is a rounded border with a title.
type Panel struct {
	Title string
	Note  string      // at the right of the top edge, if there is room
	Color board.Color // of border and title; None for a quiet panel
}

// Draw draws the border, and returns the inside less a column on each side.
func (p Panel) Draw(a canvas.Area) canvas.Area {
	if a.W < 2 || a.H < 2 {
		return a.Sub(0, 0, 0, 0)
	}
	theme := a.Theme()
	line, title := canvas.Fg(theme.Border), canvas.Strong(theme.Muted)
	if p.Color != board.None {
		line, title = canvas.Fg(p.Color), canvas.Strong(p.Color)
	}
	right, bottom := a.W-1, a.H-1
	for x := 1; x < right; x++ {
		a.Put(x, 0, '─', line)
		a.Put(x, bottom, '─', line)
	}
	for y := 1; y < bottom; y++ {
		a.Put(0, y, '│', line)
		a.Put(right, y, '│', line)
	}
	a.Put(0, 0, '╭', line)
	a.Put(right, 0, '╮', line)
	a.Put(0, bottom, '╰', line)
	a.Put(right, bottom, '╯', line)

	edge, used := a.Sub(1, 0, a.W-2, 1), 0
	if p.Title != "" {
		used = edge.Print(0, 0, canvas.Span{Text: " " + p.Title + " ", Style: title})
	}
	if p.Note != "" && used+canvas.Width(p.Note)+2 <= edge.W {
		edge.PrintRight(0, Plain(" "+p.Note+" ", theme.Muted))
	}
	return a.Inset(2, 1)
}

// Heading draws a title and a rule on the area's first line, and returns the
// lines below. It costs less room than a Panel.
func Heading(a canvas.Area, title string) canvas.Area {
	theme := a.Theme()
	for x := a.Print(0, 0, Strong(title, theme.Muted)) + 1; x < a.W; x++ {
		a.Put(x, 0, '─', canvas.Fg(theme.Border))
	}
	_, below := a.SplitY(1)
	return below
}
