package life

import (
	"math/bits"
	"slices"

	"github.com/agon/agon/rules/life"
	"github.com/agon/agon/rules/life/pattern"
)

// A sweeper removes small objects, by adding a cell or two that make them die
// out. It remembers the cells for each shape; nil where none will do.
type sweeper map[dish]pattern.Pattern

// sweep gives at most so many cells, which remove the objects of the patch that
// lie within reach of a site. A spacefiller is a diamond, so the nearest go first
// by the sum of x and y.
func (s sweeper) sweep(o *life.Observation, objects []object, site [2]int, reach, tokens int, b *budget) (cells pattern.Pattern) {
	distance := func(object object) int {
		dx, dy := object.x+dishSize/2-site[0], object.y+dishSize/2-site[1]
		return max(dx, -dx) + max(dy, -dy)
	}
	slices.SortStableFunc(objects, func(a, b object) int { return distance(a) - distance(b) })
	for _, object := range objects {
		if distance(object) > reach || len(cells) >= tokens || b.late() {
			break
		}
		poison := s.poison(object.shape, b).Moved(object.x, object.y)
		if len(cells)+len(poison) <= tokens && inPatch(poison) && fits(o.Board, o.Origin, poison) {
			cells = union(cells, poison)
		}
	}
	return cells
}

func inPatch(cells pattern.Pattern) bool {
	return !slices.ContainsFunc(cells, func(cell [2]int) bool { return uint(cell[0]|cell[1]) >= life.PatchSize })
}

// poison tries each empty cell near a shape, then each pair.
func (s sweeper) poison(shape dish, b *budget) pattern.Pattern {
	const dishCost = 20 // of one trial, in tiles
	if cells, known := s[shape]; known {
		return cells
	}
	near := shape.surroundings()
	s[shape] = nil
	for gap := range near {
		if b.late() {
			delete(s, shape)
			break
		}
		for i := range near[gap:] {
			b.spent += dishCost
			if cells := slices.Compact(pattern.Pattern{near[i], near[i+gap]}); shape.with(cells).vanishes() {
				s[shape] = cells
				return cells
			}
		}
	}
	return nil
}

// An object is a small group of cells with empty space around it.
type object struct {
	x, y  int // the corner of its dish in the patch
	shape dish
}

// A census is the live cells of a patch that no object has claimed yet.
type census [life.PatchSize][life.PatchSize / 64]uint64

func objectsIn(o *life.Observation, b *budget) (objects []object) {
	const cellCost = 4 // in tiles
	var rest census
	for y := range rest {
		for word := range rest[y] {
			rest[y][word] = o.Board.Row(o.Origin[0]+64*word, o.Origin[1]+y)
		}
	}
	var group pattern.Pattern
	for y := range rest {
		for word := range rest[y] {
			for rest[y][word] != 0 {
				group = rest.claimGroup(group[:0], 64*word+bits.TrailingZeros64(rest[y][word]), y)
				b.spent += cellCost * len(group)
				if found, small := objectOf(group); small {
					objects = append(objects, found)
				}
			}
		}
	}
	return objects
}

// claimGroup takes a cell and all that can be reached from it by steps of up to
// two, which is as far as cells affect each other.
func (c *census) claimGroup(group pattern.Pattern, x, y int) pattern.Pattern {
	claim := func(x, y int) {
		if uint(x|y) < life.PatchSize && c[y][x/64]>>(x%64)&1 != 0 {
			c[y][x/64] &^= 1 << (x % 64)
			group = append(group, [2]int{x, y})
		}
	}
	claim(x, y)
	for i := 0; i < len(group); i++ {
		for dy := -2; dy <= 2; dy++ {
			for dx := -2; dx <= 2; dx++ {
				claim(group[i][0]+dx, group[i][1]+dy)
			}
		}
	}
	return group
}

func objectOf(group pattern.Pattern) (found object, small bool) {
	const mostCells, widest = 12, 9
	if len(group) > mostCells {
		return object{}, false
	}
	left, bottom := group[0][0], group[0][1]
	for _, cell := range group {
		left = min(left, cell[0])
	}
	cells := group.Moved(-left, -bottom)
	width, height := cells.Size()
	if max(width, height) > widest {
		return object{}, false
	}
	dx, dy := (dishSize-width)/2, (dishSize-height)/2
	shape := dish{}.with(cells.Moved(dx, dy))
	return object{left - dx, bottom - dy, shape}, !shape.vanishes()
}
