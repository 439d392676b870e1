package hex

import (
	"github.com/agon/agon/rules/hex"
	"github.com/agon/agon/tui/board"
	"github.com/agon/agon/tui/internal/widget"
)

// A look is how one cell is marked, in any manner of drawing. Each colour has
// a character that says the same.
type look struct {
	stone board.Color // None for an empty cell
	sign  string      // in the middle
	ink   board.Color // of the sign on an empty cell

	wash     board.Color // mixed into the tile
	strength float64

	brackets string // a character for each side of the sign
	halo     board.Color
}

// looks gives the cells that are not plain and empty.
func (m *model) looks(theme *board.Theme) map[hex.Cell]look {
	looks := make(map[hex.Cell]look)
	change := func(cell hex.Cell, apply func(*look)) {
		l := looks[cell]
		apply(&l)
		looks[cell] = l
	}
	surround := func(cell hex.Cell, brackets string, halo board.Color) {
		change(cell, func(l *look) { l.brackets, l.halo = brackets, halo })
	}
	if last := m.position.Last; last != nil {
		looks[last.From] = look{sign: "∘", ink: theme.Text, wash: theme.Text, strength: 0.12}
	}
	mover := theme.Seat(m.position.ToMove)
	for _, cell := range m.targets() {
		looks[cell] = look{sign: "•", ink: mover, wash: mover, strength: 0.2}
	}
	for seat, stones := range m.position.Stones {
		for _, cell := range stones {
			looks[cell] = look{stone: theme.Seat(seat), sign: theme.Glyph(seat)}
		}
	}
	if last := m.position.Last; last != nil {
		surround(last.To, "()", theme.Text)
	}
	if hint, ok := widget.Hint[hex.Move](&m.decision); ok {
		surround(hint.From, "‹›", theme.Good)
		looks[hint.To] = look{sign: "★", ink: theme.Good, wash: theme.Good, strength: 0.4}
	}
	if m.lifted != nil {
		surround(*m.lifted, "«»", theme.Accent)
	}
	if m.cursorShows() {
		surround(m.cursor, "[]", theme.Cursor)
	}
	return looks
}

// targets lists the cells to mark as open to the seat to move.
func (m *model) targets() []hex.Cell {
	// Gopher's first stone may go anywhere, and marks on every cell say nothing.
	if m.match.Preview && !m.placing() || len(m.position.Stones[hex.Red]) == 0 {
		return nil
	}
	var cells []hex.Cell
	for _, move := range m.position.Legal {
		if m.lifted == nil || move.From == *m.lifted {
			cells = append(cells, move.To)
		}
	}
	return cells
}
