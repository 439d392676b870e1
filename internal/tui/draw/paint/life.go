package paint

import (
	"github.com/agon/agon/internal/tui/draw/figure"
	"github.com/agon/agon/rules/life"
)

func (p *Painter) life(scene life.Scene) {
	const unit = float64(Height) / life.Size
	const patch = life.PatchSize * unit
	backdrop := figure.Pair(0x0a0a0e, 0xfafbfd)
	p.begin(Height, backdrop)
	for seat, standing := range scene.Seats {
		origin := life.Origin(standing.Patch)
		x, y := float64(origin[0])*unit, Height-patch-float64(origin[1])*unit
		p.Rect(x, y, patch, patch, backdrop.Mix(p.Seats[seat].Ink, 0.09))
		p.name(seat, x+8, y+14, 11, patch-16)
		p.Owners = append(p.Owners, p.Seats[seat].Ink)
	}
	for at := patch; at < Height; at += patch {
		p.Line(0.7, p.surface, at, 0, at, Height)
		p.Line(0.7, p.surface, 0, at, Height, at)
	}
	p.Life = scene.Cells
	p.Add(figure.Shape{Kind: figure.Cells, W: Height, H: Height})
}

// Placements lists the cells that a seat's action puts on Life's board, as x, y and
// the seat for each, so that a page can play the match again.
func Placements(scene life.Scene, seat int, action life.Action) []int {
	origin := life.Origin(scene.Seats[seat].Patch)
	var placed []int
	for _, cell := range action.Cells {
		placed = append(placed, origin[0]+cell[0]&(life.PatchSize-1), origin[1]+cell[1]&(life.PatchSize-1), seat)
	}
	return placed
}
