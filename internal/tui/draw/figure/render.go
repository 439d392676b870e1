package figure

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/agon/agon/rules/life"
)

// A Renderer turns figures into images. It is not safe for concurrent use.
type Renderer struct {
	Light bool
	Scale float64 // pixels to a unit of the figure

	regular, bold *opentype.Font
	faces         map[faceKey]font.Face
	outline       vector.Rasterizer
	image         *image.RGBA
}

type faceKey struct {
	size float64
	bold bool
}

// NewRenderer takes two monospaced TrueType fonts.
func NewRenderer(regular, bold []byte) (*Renderer, error) {
	r := &Renderer{Scale: 1, faces: map[faceKey]font.Face{}}
	var err error
	if r.regular, err = opentype.Parse(regular); err == nil {
		r.bold, err = opentype.Parse(bold)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the font: %w", err)
	}
	return r, nil
}

// Render draws a figure on a new image.
func (r *Renderer) Render(f *Figure) *image.RGBA {
	r.image = image.NewRGBA(image.Rect(0, 0, r.pixel(f.Width), r.pixel(f.Height)))
	for i := range f.Shapes {
		switch s := &f.Shapes[i]; s.Kind {
		case Box:
			r.box(s)
		case Path:
			r.path(s)
		case Label:
			r.label(s)
		case Cells:
			r.cells(s, f)
		}
	}
	return r.image
}

func (r *Renderer) pixel(at float64) int { return int(math.Round(at * r.Scale)) }

func (r *Renderer) source(ink Ink) *image.Uniform {
	c := ink.Dark
	if r.Light {
		c = ink.Light
	}
	red, green, blue := c.RGB()
	return image.NewUniform(color.NRGBA{red, green, blue, uint8(math.Round(255 * (1 - ink.Sheer)))})
}

func (r *Renderer) box(s *Shape) {
	switch {
	case s.Stroke > 0:
		inner := rounded(s, -s.Stroke/2)
		slices.Reverse(inner)
		r.fill(s.Ink, rounded(s, s.Stroke/2), inner)
	case s.Round > 0:
		r.fill(s.Ink, rounded(s, 0))
	default:
		area := image.Rect(r.pixel(s.X), r.pixel(s.Y), r.pixel(s.X+s.W), r.pixel(s.Y+s.H))
		draw.Draw(r.image, area, r.source(s.Ink), image.Point{}, draw.Over)
	}
}

type point struct{ x, y float64 }

// rounded gives a box's outline, clockwise, at a distance outside it.
func rounded(s *Shape, outside float64) []point {
	const steps = 12
	radius := max(s.Round+outside, 0)
	inset := radius - outside
	left, top, right, bottom := s.X+inset, s.Y+inset, s.X+s.W-inset, s.Y+s.H-inset
	outline := make([]point, 0, 4*(steps+1))
	for quarter, centre := range [...]point{{right, bottom}, {left, bottom}, {left, top}, {right, top}} {
		for step := range steps + 1 {
			sin, cos := math.Sincos((float64(quarter) + float64(step)/steps) * math.Pi / 2)
			outline = append(outline, point{centre.x + radius*cos, centre.y + radius*sin})
		}
	}
	return outline
}

func (r *Renderer) path(s *Shape) {
	points := make([]point, len(s.Points)/2)
	for i := range points {
		points[i] = point{s.Points[2*i], s.Points[2*i+1]}
	}
	if s.Stroke == 0 {
		r.fill(s.Ink, points)
		return
	}
	// Every piece runs clockwise, or where two overlap they would cancel.
	var pieces [][]point
	for i, to := range points {
		pieces = append(pieces, rounded(&Shape{X: to.x, Y: to.y}, s.Stroke/2))
		from := points[max(i-1, 0)]
		if length := math.Hypot(to.x-from.x, to.y-from.y); length > 0 {
			dx, dy := (to.y-from.y)/length*s.Stroke/2, (from.x-to.x)/length*s.Stroke/2
			pieces = append(pieces, []point{{from.x + dx, from.y + dy}, {to.x + dx, to.y + dy}, {to.x - dx, to.y - dy}, {from.x - dx, from.y - dy}})
		}
	}
	r.fill(s.Ink, pieces...)
}

func (r *Renderer) fill(ink Ink, outlines ...[]point) {
	var area image.Rectangle
	for _, outline := range outlines {
		for _, p := range outline {
			x, y := r.pixel(p.x), r.pixel(p.y)
			area = area.Union(image.Rect(x-1, y-1, x+1, y+1))
		}
	}
	if area = area.Intersect(r.image.Rect); area.Empty() {
		return
	}
	r.outline.Reset(area.Dx(), area.Dy())
	for _, outline := range outlines {
		trace := r.outline.MoveTo
		for _, p := range outline {
			trace(float32(p.x*r.Scale)-float32(area.Min.X), float32(p.y*r.Scale)-float32(area.Min.Y))
			trace = r.outline.LineTo
		}
		r.outline.ClosePath()
	}
	r.outline.Draw(r.image, area, r.source(ink), image.Point{})
}

func (r *Renderer) label(s *Shape) {
	const middleToBaseline = 0.35
	pen := font.Drawer{Dst: r.image, Src: r.source(s.Ink), Face: r.face(faceKey{s.H * r.Scale, s.Style&Bold != 0})}
	x, width := s.X, float64(pen.MeasureString(s.Text))/64/r.Scale
	if s.Style&Centred != 0 {
		x -= width / 2
	} else if s.Style&Right != 0 {
		x -= width
	}
	pen.Dot = fixed.P(r.pixel(x), r.pixel(s.Y+s.H*middleToBaseline))
	pen.DrawString(s.Text)
}

func (r *Renderer) face(key faceKey) font.Face {
	if r.faces[key] == nil {
		typeface := r.regular
		if key.bold {
			typeface = r.bold
		}
		r.faces[key], _ = opentype.NewFace(typeface, &opentype.FaceOptions{Size: key.size, DPI: 72}) // it has no way to fail
	}
	return r.faces[key]
}

// cells gives every cell a pixel at least, and lets those that share one add up.
func (r *Renderer) cells(s *Shape, f *Figure) {
	side := s.W / life.Size
	opacity := min(max(side*r.Scale, 0.5), 1)
	sources := make([]*image.Uniform, len(f.Owners))
	for seat, ink := range f.Owners {
		sources[seat] = r.source(ink.Thin(opacity))
	}
	var edges [life.Size + 1]int
	for i := range edges {
		edges[i] = int(float64(i)*side*r.Scale + 1e-6)
	}
	corner := image.Pt(r.pixel(s.X), r.pixel(s.Y))
	for cell := range f.Life.Cells(0, 0, life.Size) {
		row := life.Size - 1 - cell.Y
		x, y := edges[cell.X], edges[row]
		area := image.Rect(x, y, max(edges[cell.X+1], x+1), max(edges[row+1], y+1))
		draw.Draw(r.image, area.Add(corner), sources[cell.Owner-1], image.Point{}, draw.Over)
	}
}
