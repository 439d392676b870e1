package widget

import (
	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/tui/board"
)

// Plain gives text in a colour.
func Plain(text string, color board.Color) canvas.Span {
	return canvas.Span{Text: text, Style: canvas.Fg(color)}
}

// Strong gives bold text in a colour.
func Strong(text string, color board.Color) canvas.Span {
	return canvas.Span{Text: text, Style: canvas.Strong(color)}
}

// Paragraph writes wrapped text, and returns the lines below it.
func Paragraph(a canvas.Area, text canvas.Span) canvas.Area {
	lines := Wrap(text.Text, a.W)
	for y, line := range lines {
		a.Text(0, y, line, text.Style)
	}
	_, below := a.SplitY(len(lines))
	return below
}

// Lines writes as many lines as fit.
func Lines(a canvas.Area, lines [][]canvas.Span) {
	for y, spans := range lines[:min(len(lines), a.H)] {
		a.Print(0, y, spans...)
	}
}

// LeftOf writes spans at the right of the area's first line, and returns the
// room that they leave, less a column between.
func LeftOf(a canvas.Area, spans ...canvas.Span) canvas.Area {
	left, _ := a.SplitX(a.PrintRight(0, spans...) - 1)
	return left
}
