package hex

import (
	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/rules/hex"
	"github.com/agon/agon/tui/board"
)

// drawOutlined draws in layers, since neighbours share their edges.
func (l layout) drawOutlined(looks map[hex.Cell]look) {
	theme, cells := l.area.Theme(), hex.Cells(l.size)
	for _, cell := range cells {
		l.drawOutline(cell, widget.Faded(theme))
	}
	for _, cell := range cells {
		if mark := looks[cell].mark; mark.color != board.None {
			l.drawOutline(cell, canvas.Strong(mark.color))
		}
	}
	for _, cell := range cells {
		look := looks[cell]
		x, y := l.spot(cell)
		switch {
		case look.stone != board.None && look.mark.corners != "":
			l.drawShape(x, y, stoneShape(look.seat, l.slant()), look.stone.Mix(look.mark.color, 0.45))
		case look.stone != board.None:
			l.drawShape(x, y, stoneShape(look.seat, l.slant()), look.stone)
		case look.sign == openSign && l.slant() > 1:
			l.drawShape(x, y, []int{2}, look.ink)
		default:
			l.area.Text(x, y, look.sign, canvas.Strong(look.ink))
		}
	}
	for _, cell := range cells {
		l.drawCorners(cell, looks[cell].mark)
	}
}

// slant is the number of rows that each slanting side of a cell takes.
func (l layout) slant() int { return int(l.stepY) / 2 }

// drawOutline draws, at a slant of 1,
//
//	 ___
//	╱ • ╲
//	╲___╱
func (l layout) drawOutline(cell hex.Cell, style canvas.Style) {
	x, y := l.spot(cell)
	slant := l.slant()
	for i := range slant {
		reach := 2*slant - i
		l.area.Put(x-reach, y-i, '╱', style)
		l.area.Put(x+reach, y-i, '╲', style)
		l.area.Put(x-reach, y+1+i, '╲', style)
		l.area.Put(x+reach, y+1+i, '╱', style)
	}
	for dx := -slant; dx <= slant; dx++ {
		if y < slant {
			l.area.Put(x+dx, 0, '▔', style) // no row is left above the board
		}
		l.area.Put(x+dx, y-slant, '_', style)
		l.area.Put(x+dx, y+slant, '_', style)
	}
}

func (l layout) drawCorners(cell hex.Cell, mark mark) {
	x, y := l.spot(cell)
	reach := 2 * l.slant()
	for i, corner := range []rune(mark.corners) {
		l.area.Put(x-reach+i%2*2*reach, y+i/2, corner, canvas.Strong(mark.color))
	}
}

// stoneShape gives a disc for Red and a diamond for Blue, as half the height of
// each column from the middle outwards, in eighths of a row.
func stoneShape(seat, slant int) []int {
	return [2][mostSlant][]int{
		hex.Red:  {{6, 4}, {10, 9, 6}, {17, 17, 15, 12, 8}, {22, 22, 20, 18, 15, 9}},
		hex.Blue: {{6, 2}, {12, 8, 5, 2}, {18, 14, 11, 7, 3}, {24, 21, 17, 14, 10, 6, 3}},
	}[seat][slant-1]
}

// drawShape centres a shape on the line below row y.
func (l layout) drawShape(x, y int, shape []int, color board.Color) {
	for dx := 1 - len(shape); dx < len(shape); dx++ {
		for row, eighths := 0, shape[max(dx, -dx)]; eighths > 0; row, eighths = row+1, eighths-8 {
			l.drawSlice(x+dx, y-row, y+1+row, min(eighths, 8), color)
		}
	}
}

// drawSlice fills so many eighths of one row from below, and of another from above.
func (l layout) drawSlice(x, upper, lower, eighths int, color board.Color) {
	blocks := []rune(" ▁▂▃▄▅▆▇█")
	reversed := canvas.Style{Fg: color, Attr: canvas.Reverse}
	l.area.Put(x, lower, blocks[8-eighths], reversed)
	if eighths == 8 {
		l.area.Put(x, upper, ' ', reversed) // a full block leaves a seam in many fonts
	} else {
		l.area.Put(x, upper, blocks[eighths], canvas.Fg(color))
	}
}
