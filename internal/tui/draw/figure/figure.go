// Package figure is a picture as a list of shapes. A board is painted once, and
// both the Renderer here and the script of a web page draw the result.
package figure

import (
	"math"
	"slices"

	"github.com/agon/agon/rules/life"
	"github.com/agon/agon/tui/board"
)

// An Ink is a colour for each background.
type Ink struct {
	Dark, Light board.Color
	// Sheer is how much of what lies below shows through, from 0 to 1.
	Sheer float64
}

// Pair makes an ink of two colours written as 0xrrggbb.
func Pair(dark, light uint32) Ink { return Ink{Dark: board.Hex(dark), Light: board.Hex(light)} }

// Solid makes an ink that is the same on both backgrounds.
func Solid(c board.Color) Ink { return Ink{Dark: c, Light: c} }

// Mix goes from ink, at 0, to other, at 1.
func (ink Ink) Mix(other Ink, share float64) Ink {
	return Ink{ink.Dark.Mix(other.Dark, share), ink.Light.Mix(other.Light, share), ink.Sheer}
}

// Thin gives the ink at an opacity.
func (ink Ink) Thin(opacity float64) Ink { return Ink{ink.Dark, ink.Light, 1 - opacity} }

// A Kind says which of a Shape's fields count.
type Kind int

// The kinds of shape. The page's script knows them by number.
const (
	Box   Kind = iota // X, Y, W, H, Round, Stroke
	Path              // Points, Stroke
	Label             // X, Y, H, Text, Style
	Cells             // the Figure's Life, from corner to corner
)

// A Style says how a label is set.
type Style int

// A label starts at its X unless it is Centred or Right. Y is its middle.
const (
	Centred Style = 1 << iota
	Right
	Bold
	Plain Style = 0
)

// Advance is the width of a letter for a size of 1, in any monospaced font.
const Advance = 0.6

// A Shape is filled, or drawn as a line if it has a Stroke.
type Shape struct {
	Kind          Kind
	Ink           Ink
	X, Y, W, H    float64
	Round, Stroke float64
	Points        []float64 // x, y, x, y...
	Text          string
	Style         Style
}

// Equal reports whether two shapes look the same.
func (s *Shape) Equal(o *Shape) bool {
	return s.Kind == o.Kind && s.Ink == o.Ink && s.X == o.X && s.Y == o.Y && s.W == o.W && s.H == o.H &&
		s.Round == o.Round && s.Stroke == o.Stroke && s.Text == o.Text && s.Style == o.Style && slices.Equal(s.Points, o.Points)
}

// A Figure is shapes in the order of drawing. A page stores what differs from one
// turn to the next place by place, so shapes that are always there go first.
type Figure struct {
	Width, Height float64
	Shapes        []Shape
	// Life is too large for shapes. Its cells take the Owners' inks.
	Life   *life.Snapshot
	Owners []Ink
}

// Add adds a shape on top.
func (f *Figure) Add(s Shape) { f.Shapes = append(f.Shapes, s) }

// Rect adds a rectangle whose edges keep to whole pixels.
func (f *Figure) Rect(x, y, w, h float64, ink Ink) { f.Card(x, y, w, h, 0, ink) }

// Card adds a rectangle with round corners.
func (f *Figure) Card(x, y, w, h, round float64, ink Ink) { f.Frame(x, y, w, h, round, 0, ink) }

// Frame adds the outline of a card.
func (f *Figure) Frame(x, y, w, h, round, stroke float64, ink Ink) {
	f.Add(Shape{Kind: Box, Ink: ink, X: x, Y: y, W: w, H: h, Round: min(round, w/2, h/2), Stroke: stroke})
}

// Disc adds a filled circle.
func (f *Figure) Disc(x, y, radius float64, ink Ink) { f.Ring(x, y, radius, 0, ink) }

// Ring adds a circle.
func (f *Figure) Ring(x, y, radius, stroke float64, ink Ink) {
	f.Frame(x-radius, y-radius, 2*radius, 2*radius, radius, stroke, ink)
}

// Polygon adds a filled polygon.
func (f *Figure) Polygon(ink Ink, points ...float64) { f.Line(0, ink, points...) }

// Line adds a line through points.
func (f *Figure) Line(stroke float64, ink Ink, points ...float64) {
	f.Add(Shape{Kind: Path, Ink: ink, Stroke: stroke, Points: points})
}

// Text adds a label.
func (f *Figure) Text(x, y, size float64, style Style, ink Ink, text string) {
	f.Add(Shape{Kind: Label, Ink: ink, X: x, Y: y, H: size, Style: style, Text: text})
}

// Around gives points that go once round a centre, the first at an angle in turns
// clockwise from the top. They take the radii in turn.
func Around(x, y, angle float64, count int, radii ...float64) []float64 {
	points := make([]float64, 0, 2*count+2)
	for i := range count {
		sin, cos := math.Sincos(2 * math.Pi * (angle + float64(i)/float64(count)))
		radius := radii[i%len(radii)]
		points = append(points, x+radius*sin, y-radius*cos)
	}
	return points
}

// Closed leads points back to the first.
func Closed(points []float64) []float64 { return append(points, points[0], points[1]) }
