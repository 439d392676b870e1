package hex

import (
	"math"

	"github.com/agon/agon/rules/hex"
	"github.com/agon/agon/tui/board"
	"github.com/agon/agon/tui/internal/canvas"
)

// drawOutlined draws in layers, since neighbours share their edges.
func (l layout) drawOutlined(looks map[hex.Cell]look) {
	theme, cells := l.area.Theme(), hex.Cells(l.size)
	plain := canvas.Fg(theme.Faint)
	if theme.Mono() {
		plain.Attr = canvas.Dim
	}
	for _, cell := range cells {
		l.drawOutline(cell, plain)
	}
	for _, cell := range cells {
		if mark := looks[cell].mark; mark.color != board.None {
			l.drawOutline(cell, canvas.Strong(mark.color))
		}
	}
	for _, cell := range cells {
		look := looks[cell]
		x, y := l.spot(cell)
		if look.stone != board.None {
			l.drawStone(x, y, look)
		} else {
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

// drawStone draws a disc for Red and a diamond for Blue, around the line below
// row y, to an eighth of a row.
func (l layout) drawStone(x, y int, look look) {
	const eighthsPerPixel = 4
	radius := 1.35*float64(l.slant()) + 0.1
	for dx := -int(radius); dx <= int(radius); dx++ {
		offset := math.Abs(float64(dx))
		height := math.Sqrt(radius*radius - offset*offset)
		if look.seat == hex.Blue {
			height = 1.12*radius - 1.15*offset
		}
		eighths := int(math.Round(height * eighthsPerPixel))
		for row := 0; eighths > 0; row, eighths = row+1, eighths-8 {
			l.drawSlice(x+dx, y-row, y+1+row, min(eighths, 8), look.stone)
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
