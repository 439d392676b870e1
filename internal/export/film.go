package export

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/agon/agon/internal/tui/draw/figure"
	"github.com/agon/agon/tui/board"
)

// A film is the figures of a match for a page. Each ink and shape is stored once, and
// a frame holds only the places whose shape is not that of the frame before.
type film struct {
	Width  float64           `json:"width"`
	Height float64           `json:"height"`
	Inks   [][2]string       `json:"inks"` // on dark and on light
	Shapes []json.RawMessage `json:"shapes"`
	// Frames hold a count of shapes, then pairs: how many places on, and which shape.
	Frames [][]int `json:"frames"`

	inks   map[figure.Ink]int
	shapes map[string]int
	last   []figure.Shape
}

func newFilm() *film { return &film{inks: map[figure.Ink]int{}, shapes: map[string]int{}} }

func (f *film) add(next *figure.Figure) {
	frame, at := []int{len(next.Shapes)}, 0
	for place := range next.Shapes {
		if shape := &next.Shapes[place]; place >= len(f.last) || !shape.Equal(&f.last[place]) {
			frame, at = append(frame, place-at, f.shape(shape)), place
		}
	}
	f.Width, f.Height, f.Frames, f.last = next.Width, next.Height, append(f.Frames, frame), next.Shapes
}

func (f *film) shape(s *figure.Shape) int {
	fields := []any{s.Kind, f.ink(s.Ink)}
	measures := []float64{s.X, s.Y, s.W, s.H, s.Round, s.Stroke}
	switch s.Kind {
	case figure.Path:
		measures = append([]float64{s.Stroke}, s.Points...)
	case figure.Label:
		fields, measures = append(fields, s.Text, s.Style), []float64{s.X, s.Y, s.H}
	}
	for _, measure := range measures {
		fields = append(fields, number(hundredths(measure)))
	}
	encoded, _ := json.Marshal(fields) // text and finite numbers
	index, known := f.shapes[string(encoded)]
	if !known {
		index = len(f.Shapes)
		f.shapes[string(encoded)], f.Shapes = index, append(f.Shapes, encoded)
	}
	return index
}

func (f *film) ink(ink figure.Ink) int {
	index, known := f.inks[ink]
	if !known {
		css := func(c board.Color) string { return fmt.Sprintf("%s%02x", c, int(math.Round(255*(1-ink.Sheer)))) }
		index = len(f.Inks)
		f.inks[ink], f.Inks = index, append(f.Inks, [2]string{css(ink.Dark), css(ink.Light)})
	}
	return index
}

func hundredths(value float64) float64 { return math.Round(value*100) / 100 }
