// Package sea holds what the strategies share: the board's geometry, a seat's
// view of a position, and the choice of moves that keeps its ships apart.
package sea

import (
	"slices"

	"github.com/agon/agon/rules/halite"
)

const (
	// Steps is the number of ways a ship can go, from Hold to West.
	Steps = 5
	// MaxRadius is the farthest that Within reaches.
	MaxRadius = 6
	// Far is the distance to something that does not exist.
	Far = 1 << 14
)

// A Grid answers questions about distance on the torus.
type Grid struct {
	Cells int
	// Next gives the cell that each order from Hold to West leads to.
	Next [][Steps]int

	size int
	// The distance of two cells is gaps[centre+places[a]-places[b]].
	places []int
	gaps   []int
	centre int
	// nearby lists, on first use, the cells round each cell, nearest first.
	nearby [][]int
	counts [MaxRadius + 1]int
}

// NewGrid measures a board.
func NewGrid(size int) *Grid {
	cells, side := size*size, 2*size
	g := &Grid{
		Cells: cells, Next: make([][Steps]int, cells), size: size,
		places: make([]int, cells), gaps: make([]int, side*side), centre: size*side + size, nearby: make([][]int, cells),
	}
	for cell := range cells {
		g.places[cell] = cell/size*side + cell%size
		for order := range halite.Order(Steps) {
			g.Next[cell][order] = order.From(cell, size)
		}
	}
	for place := range g.gaps {
		rows, columns := place/side%size, place%size
		g.gaps[place] = min(rows, size-rows) + min(columns, size-columns)
	}
	for radius := range g.counts {
		for cell := range cells {
			if g.Distance(0, cell) <= radius {
				g.counts[radius]++
			}
		}
	}
	return g
}

// Distance gives the number of moves between two cells.
func (g *Grid) Distance(a, b int) int { return g.gaps[g.centre+g.places[a]-g.places[b]] }

// Within lists the cells at most radius moves away, nearest first.
func (g *Grid) Within(cell, radius int) []int {
	if g.nearby[cell] == nil {
		g.nearby[cell] = g.flood(cell)
	}
	return g.nearby[cell][:g.counts[radius]]
}

func (g *Grid) flood(from int) []int {
	found := append(make([]int, 0, g.counts[MaxRadius]), from)
	if from > 0 {
		for _, offset := range g.Within(0, MaxRadius)[1:] {
			found = append(found, (from/g.size+offset/g.size)%g.size*g.size+(from+offset)%g.size)
		}
		return found
	}
	for i := 0; len(found) < cap(found); i++ {
		for _, cell := range g.Next[found[i]] {
			if g.Distance(from, cell) <= MaxRadius && !slices.Contains(found, cell) {
				found = append(found, cell)
			}
		}
	}
	return found
}

// Nearest gives the closest of some cells and its distance, which is Far if
// there is none.
func (g *Grid) Nearest(from int, cells []int) (nearest, distance int) {
	nearest, distance = from, Far
	for _, cell := range cells {
		if d := g.Distance(from, cell); d < distance {
			nearest, distance = cell, d
		}
	}
	return nearest, distance
}

// Spread adds a weight to every cell within the radius.
func (g *Grid) Spread(field []int, cell, radius, weight int) {
	for _, near := range g.Within(cell, radius) {
		field[near] += weight
	}
}
