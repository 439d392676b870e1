package hex

import (
	"math"

	"github.com/agon/agon/rules/hex"
	"github.com/agon/agon/tui/board"
	"github.com/agon/agon/tui/internal/canvas"
)

func (l layout) draw(looks map[hex.Cell]look) {
	cells := hex.Cells(l.size)
	switch l.manner {
	case tiled:
		l.drawTiles(looks)
	case outlined:
		for _, cell := range cells {
			l.drawOutline(cell)
		}
	case dotted:
		defer l.drawOverflow()
	}
	for _, cell := range cells {
		l.drawSigns(cell, looks[cell])
	}
}

// roomy reports whether a tile has room for a round stone with a margin.
func (l layout) roomy() bool { return l.stepY >= 3 }

func (l layout) drawTiles(looks map[hex.Cell]look) {
	for y := range 2 * l.area.H {
		for x := range l.area.W {
			pointX, pointY := float64(x)+0.5, float64(y)+0.5
			if cell := l.nearest(pointX, pointY); cell.On(l.size) {
				centreX, centreY := l.centre(cell)
				l.area.Set(x, y, l.tilePixel(cell, looks[cell], pointX-centreX, pointY-centreY))
			}
		}
	}
}

// tilePixel colours the pixel at an offset from the middle of a tile.
func (l layout) tilePixel(cell hex.Cell, look look, dx, dy float64) board.Color {
	theme := l.area.Theme()
	// Three shades, as in hexagonal chess, so that no two neighbours match.
	shade := float64((int(cell.Q) + int(cell.R) + 3*hex.MaxSize) % 3)
	tile := theme.Tint(theme.Muted, 0.14+0.085*shade).Mix(look.wash, look.strength)
	switch {
	case look.stone == board.None:
		return tile.Mix(look.halo, 0.85)
	case !l.roomy():
		return look.stone.Mix(theme.Background, 0.13*(2-shade)).Mix(look.halo, 0.5)
	}
	radius := 0.76 * l.stepY
	cover := min(max((radius-math.Hypot(dx, dy))*1.6+0.5, 0), 1)
	return tile.Mix(look.halo, 0.7).Mix(look.stone, cover)
}

// drawOutline draws a cell whose sides slant over some rows; over one it is
//
//	 ___
//	/ ● \
//	\___/
func (l layout) drawOutline(cell hex.Cell) {
	style := canvas.Style{Fg: l.area.Theme().Faint, Attr: canvas.Dim}
	x, y := l.spot(cell)
	slant := int(l.stepY) / 2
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

func (l layout) drawSigns(cell hex.Cell, look look) {
	theme := l.area.Theme()
	x, y := l.spot(cell)
	sign, brackets := canvas.Strong(look.stone.Mix(look.ink, 1)), canvas.Strong(look.halo)
	if l.manner == tiled {
		under := l.area.At(x, 2*y).Mix(l.area.At(x, 2*y+1), 0.5)
		brackets.Fg = theme.On(under)
		if look.halo != board.None {
			sign.Fg = brackets.Fg
		} else if look.stone != board.None {
			sign.Fg = under.Mix(theme.Background, 0.55)
		}
	}
	if look.sign == "" && l.manner == dotted {
		look.sign, sign = "·", canvas.Fg(theme.Faint)
	}
	l.area.Text(x, y, look.sign, sign)
	if pair := []rune(look.brackets); len(pair) == 2 {
		l.area.Put(x-1, y, pair[0], brackets)
		l.area.Put(x+1, y, pair[1], brackets)
	}
}

// drawOverflow points to where a scrolled board goes on.
func (l layout) drawOverflow() {
	style := canvas.Strong(l.area.Theme().Accent)
	right, bottom := l.area.W-1, l.area.H-1
	if l.y < l.height/2 {
		l.area.Put(0, 0, '↑', style)
	}
	if l.y+l.height/2 > bottom {
		l.area.Put(0, bottom, '↓', style)
	}
	if l.x < l.width/2-1 {
		l.area.Put(0, bottom/2, '←', style)
	}
	if l.x+l.width/2-1 > right {
		l.area.Put(right, bottom/2, '→', style)
	}
}
