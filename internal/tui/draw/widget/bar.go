package widget

import (
	"math"

	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/tui/board"
)

// Bar fills a share, from 0 to 1, of the area's first line, to half a cell. Any
// share above 0 shows.
func Bar(a canvas.Area, share float64, color board.Color) {
	halves := 0
	if share > 0 {
		halves = max(int(math.Round(min(share, 1)*float64(2*a.W))), 1)
	}
	for x := range a.W {
		switch {
		case 2*x+1 < halves:
			a.Put(x, 0, '━', canvas.Fg(color))
		case 2*x < halves:
			a.Put(x, 0, '╸', canvas.Fg(color))
		case a.Theme().Mono():
			a.Put(x, 0, '·', canvas.Style{})
		default:
			a.Put(x, 0, '─', canvas.Fg(a.Theme().Border))
		}
	}
}

// Sparkline draws values on the area's first line, between their lowest and
// highest. More values than cells are thinned.
func Sparkline(a canvas.Area, values []float64, color board.Color) {
	const lowest, levels = '▁', 7
	span := spanOf(values)
	columns := min(a.W, len(values))
	for x := range columns {
		if value := values[(x+1)*len(values)/columns-1]; finite(value) {
			a.Put(x, 0, lowest+rune(span.scale(value, levels)), canvas.Fg(color))
		}
	}
}

// A valueSpan runs from the lowest to the highest of some finite values.
type valueSpan struct{ low, high float64 }

func spanOf(values []float64) valueSpan {
	return valueSpan{math.Inf(1), math.Inf(-1)}.with(values...)
}

func (s valueSpan) with(values ...float64) valueSpan {
	for _, value := range values {
		if finite(value) {
			s.low, s.high = min(s.low, value), max(s.high, value)
		}
	}
	return s
}

// scale places a value on one of so many levels, from 0.
func (s valueSpan) scale(value float64, levels int) int {
	share := (value - s.low) / (s.high - s.low)
	if !finite(share) {
		return 0
	}
	return int(math.Round(share * float64(levels-1)))
}

func finite(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }
