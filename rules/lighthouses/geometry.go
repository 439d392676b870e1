package lighthouses

import (
	"cmp"
	"encoding/json"
	"errors"
	"iter"

	"github.com/agon/agon/rules/internal/codec"
)

// A Point is a cell or a step. X grows rightwards and Y upwards.
type Point struct{ X, Y int }

// Add gives the cell that a step leads to.
func (p Point) Add(step Point) Point { return Point{p.X + step.X, p.Y + step.Y} }

// String gives "[x,y]".
func (p Point) String() string { return string(p.AppendJSON(nil)) }

// AppendJSON appends [x,y].
func (p Point) AppendJSON(dst []byte) []byte {
	dst = codec.AppendInt(append(dst, '['), p.X)
	dst = codec.AppendInt(append(dst, ','), p.Y)
	return append(dst, ']')
}

// MarshalJSON is AppendJSON.
func (p Point) MarshalJSON() ([]byte, error) { return p.AppendJSON(nil), nil }

// UnmarshalJSON reads [x,y].
func (p *Point) UnmarshalJSON(data []byte) error {
	var pair []int
	if err := json.Unmarshal(data, &pair); err != nil || len(pair) != 2 {
		return errors.New("a position is two integers")
	}
	*p = Point{pair[0], pair[1]}
	return nil
}

// Steps gives the eight steps of a move, clockwise from north.
func Steps() [8]Point {
	return [8]Point{{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}
}

// byRow is the order of lighthouses, and byColumn that of connections.
func byRow(a, b Point) int {
	if a.Y != b.Y { // cmp.Or would compare both, on every turn's hottest path
		return cmp.Compare(a.Y, b.Y)
	}
	return cmp.Compare(a.X, b.X)
}

func byColumn(a, b Point) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) }

// cross is positive when c lies to the left of the line from a to b.
func cross(a, b, c Point) int { return (b.X-a.X)*(c.Y-a.Y) - (c.X-a.X)*(b.Y-a.Y) }

// Between reports whether p lies on the segment ab, and is neither end.
func Between(a, b, p Point) bool {
	return cross(a, b, p) == 0 && (a.X-p.X)*(b.X-p.X)+(a.Y-p.Y)*(b.Y-p.Y) < 0
}

// Crosses reports whether the links ab and cd cross. Sharing an end is no crossing.
func Crosses(a, b, c, d Point) bool {
	return cross(a, b, c)*cross(a, b, d) < 0 && cross(c, d, a)*cross(c, d, b) < 0
}

// lights reports whether p is on the inner side of an edge of an anticlockwise
// triangle. Left and top edges own their cells, so neighbours share none.
func lights(from, to, p Point) bool {
	side := cross(from, to, p)
	return side > 0 || side == 0 && (to.Y < from.Y || to.Y == from.Y && to.X < from.X)
}

// Lit yields the land cells that a triangle lights.
func (s *Setup) Lit(a, b, c Point) iter.Seq[Point] {
	if cross(a, b, c) < 0 {
		a, b = b, a
	}
	return func(yield func(Point) bool) {
		for y := min(a.Y, b.Y, c.Y); y <= max(a.Y, b.Y, c.Y); y++ {
			for x := min(a.X, b.X, c.X); x <= max(a.X, b.X, c.X); x++ {
				p := Point{x, y}
				if lights(a, b, p) && lights(b, c, p) && lights(c, a, p) && s.Land(p) && !yield(p) {
					return
				}
			}
		}
	}
}

// Area counts the land cells that a triangle lights.
func (s *Setup) Area(a, b, c Point) int {
	cells := 0
	for range s.Lit(a, b, c) {
		cells++
	}
	return cells
}
