package paint

import (
	"math"

	"github.com/agon/agon/internal/tui/draw/figure"
	"github.com/agon/agon/rules/hex"
)

func (p *Painter) hex(position *hex.Position) {
	const margin, flatTop = 20, 1.0 / 12
	p.begin(Height, p.background)
	rise := (Height - 2*margin) / float64(2*position.Size-1) / 2
	radius := 2 * rise / math.Sqrt(3)
	centre := func(c hex.Cell) (x, y float64) {
		return Height/2 + 1.5*radius*float64(c.Q-c.R), Height/2 - rise*float64(c.Q+c.R)
	}
	for _, cell := range hex.Cells(position.Size) {
		x, y := centre(cell)
		tone := float64((int(cell.Q)+int(cell.R)+3*hex.MaxSize)%3) / 2
		p.Polygon(p.surface.Mix(p.border, 0.22*tone), figure.Around(x, y, flatTop, 6, radius*0.95)...)
		if position.Size <= 8 {
			p.Text(x, y, radius*0.25, figure.Centred, p.faint, cell.String())
		}
	}
	for seat, stones := range position.Stones {
		for _, cell := range stones {
			x, y := centre(cell)
			p.mark(seat, x, y, rise*0.56)
		}
	}
	if last := position.Last; last != nil {
		x, y := centre(last.To)
		p.Line(radius/16, p.cursor, figure.Closed(figure.Around(x, y, flatTop, 6, radius*0.95))...)
		if !last.Places() {
			x, y = centre(last.From)
			p.Ring(x, y, rise*0.56, radius/20, p.cursor)
		}
	}
	for _, move := range position.Legal {
		x, y := centre(move.To)
		p.Disc(x, y+rise*0.5, rise*0.11, p.surface.Mix(p.Seats[position.ToMove].Ink, 0.7))
	}
}
