package lighthouses

import (
	"math"

	"github.com/charmbracelet/colorprofile"

	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/rules/lighthouses"
	"github.com/agon/agon/tui/board"
)

// A palette holds the terrain's colours. They are dull, so that the seats' stand out.
type palette struct {
	deep, shallow        board.Color
	fog, barren, fertile board.Color // land unseen, empty, and full of energy
}

func paletteFor(theme *board.Theme) palette {
	hex := board.Hex
	few := theme.Profile == colorprofile.ANSI256
	switch {
	case theme.Dark && few:
		return palette{hex(0x00005f), hex(0x00005f), hex(0x1c1c1c), hex(0x303030), hex(0x626262)}
	case theme.Dark:
		return palette{hex(0x0a1a30), hex(0x16436b), hex(0x26292c), hex(0x151c17), hex(0x3f5240)}
	case few:
		return palette{hex(0xafd7ff), hex(0xafd7ff), hex(0xdadada), hex(0xffffff), hex(0xd7d7af)}
	}
	return palette{hex(0xa5cdf0), hex(0xc8e6fa), hex(0xdfe0dc), hex(0xfffffa), hex(0xe3dfb4)}
}

// charge gives a cell's energy as a share of the most, or false if it is unseen.
func (m *model) charge(p point) (share float64, seen bool) {
	energy := m.scene.Energy[p.Y][p.X]
	return float64(energy) / lighthouses.MaxCellEnergy, energy != lighthouses.Unknown
}

func (m *model) paintTerrain() {
	v := m.viewport
	colors := paletteFor(v.area.Theme())
	for y := range 2 * v.area.H {
		for x := range v.area.W {
			if p := v.cell(x, y); m.land(p) {
				v.area.Set(x, y, m.landColor(colors, p))
			} else {
				v.area.Set(x, y, colors.deep.Mix(colors.shallow, m.shallowness(x, y)))
			}
		}
	}
	for _, triangle := range m.scene.Triangles {
		m.paintTriangle(triangle)
	}
}

func (m *model) landColor(colors palette, p point) board.Color {
	color := colors.fog
	if share, seen := m.charge(p); seen {
		color = colors.barren.Mix(colors.fertile, share)
	}
	// A faint chequer lets the eye count cells. A palette would make it loud.
	if theme := m.viewport.area.Theme(); (p.X+p.Y)%2 == 0 && theme.Profile == colorprofile.TrueColor {
		color = color.Mix(theme.Text, 0.025)
	}
	return color
}

// shallowness falls from 1 at the shore to 0 a cell away from it.
func (m *model) shallowness(x, y int) float64 {
	v := m.viewport
	p, nearest := v.cell(x, y), float64(v.scale)
	for _, step := range lighthouses.Steps() {
		if shore := p.Add(step); m.land(shore) {
			left, top := v.corner(shore)
			dx, dy := max(left-x, x-left-v.scale+1, 0), max(top-y, y-top-v.scale+1, 0)
			nearest = min(nearest, math.Hypot(float64(dx), float64(dy))-1)
		}
	}
	return 1 - nearest/float64(v.scale)
}

// paintTriangle tints what lies between three lighthouses, and water only a little,
// since it does not score.
func (m *model) paintTriangle(triangle lighthouses.Triangle) {
	v := m.viewport
	color := v.area.Theme().SeatIn(&m.frame, triangle.Owner)
	var xs, ys [3]int // in half pixels, where the links end
	for i, corner := range triangle.Corners {
		xs[i], ys[i] = v.dot(corner)
	}
	side := func(from, x, y int) int {
		to := (from + 1) % 3
		return (xs[to]-xs[from])*(2*y+1-ys[from]) - (ys[to]-ys[from])*(2*x+1-xs[from])
	}
	for y := max(min(ys[0], ys[1], ys[2])/2, 0); y <= min(max(ys[0], ys[1], ys[2])/2, 2*v.area.H); y++ {
		for x := max(min(xs[0], xs[1], xs[2])/2, 0); x <= min(max(xs[0], xs[1], xs[2])/2, v.area.W); x++ {
			switch a, b, c := side(0, x, y), side(1, x, y), side(2, x, y); {
			case min(a, b, c) < 0 && max(a, b, c) > 0:
			case m.land(v.cell(x, y)):
				v.area.Blend(x, y, color, 0.38)
			default:
				v.area.Blend(x, y, color, 0.1)
			}
		}
	}
}

// letterTerrain is paintTerrain in characters, for few colours or none: shade for
// water, dots for energy, and hatching for lit land.
func (m *model) letterTerrain() {
	v := m.viewport
	theme := v.area.Theme()
	lit := make(map[point]int)
	for _, triangle := range m.scene.Triangles {
		for _, p := range triangle.Lit {
			lit[p] = triangle.Owner
		}
	}
	for y := range v.area.H {
		for x := range v.area.W {
			p := v.cell(x, 2*y)
			owner, isLit := lit[p]
			switch odd := (x-v.left)&1 == 1; {
			case !m.land(p):
				v.area.Put(x, y, '░', canvas.Style{Fg: board.Hex(0x2050b0), Attr: canvas.Dim})
			case isLit && (odd || v.scale == 1):
				v.area.Put(x, y, []rune(`/\|-`)[owner%4], canvas.Fg(theme.SeatIn(&m.frame, owner)))
			case !odd:
				if share, seen := m.charge(p); seen {
					v.area.Put(x, y, []rune(" .:")[int(math.Ceil(2*min(max(share, 0), 1)))], canvas.Style{Fg: theme.Muted, Attr: canvas.Dim})
				}
			}
		}
	}
}
