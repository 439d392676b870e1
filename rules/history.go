package rules

import "slices"

const historySamples = 256

// A History keeps one figure per seat over a whole match in bounded memory,
// for charts. When it is full it drops every second sample. The zero value is
// ready to use.
type History struct {
	samples []float32 // evenly spaced, a row of seats at a time
	latest  []float32
	added   int
	halved  uint
}

// Add appends the next figure of each seat.
func (h *History) Add(figures []float64) {
	h.latest = h.latest[:0]
	for _, figure := range figures {
		h.latest = append(h.latest, float32(figure))
	}
	if h.added&(1<<h.halved-1) == 0 {
		if seats := len(figures); len(h.samples) == historySamples*seats {
			for row := range historySamples / 2 {
				copy(h.samples[row*seats:(row+1)*seats], h.samples[2*row*seats:])
			}
			h.samples = h.samples[:historySamples/2*seats]
			h.halved++
		}
		h.samples = append(h.samples, h.latest...)
	}
	h.added++
}

// Series gives each seat's samples, oldest first and ending with the latest
// figure, in new slices. It is empty before the first Add.
func (h *History) Series() [][]float64 {
	seats := len(h.latest)
	series := make([][]float64, seats)
	for seat := range series {
		line := make([]float64, 0, len(h.samples)/seats+1)
		for i := seat; i < len(h.samples); i += seats {
			line = append(line, float64(h.samples[i]))
		}
		if (h.added-1)&(1<<h.halved-1) != 0 {
			line = append(line, float64(h.latest[seat]))
		}
		series[seat] = line
	}
	return series
}

// Clone gives an independent copy.
func (h *History) Clone() History {
	return History{slices.Clone(h.samples), slices.Clone(h.latest), h.added, h.halved}
}
