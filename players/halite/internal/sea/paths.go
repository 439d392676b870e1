package sea

import "slices"

const (
	// Halves is the unit of distance, since a move costs the mean weight of its two cells.
	Halves = 2
	// MaxWeight is the most that a cell may weigh.
	MaxWeight = 127
	buckets   = MaxWeight + 1
)

// A Pathfinder is Dijkstra's algorithm with a ring of buckets for a queue.
// Weights sit on cells, so the first way into a cell is the shortest, and each
// cell is queued once.
type Pathfinder struct {
	first [buckets]int // a cell plus one, or 0
	next  []int        // the same, by cell
}

// Measure gives each cell's distance from the nearest source, reusing room. The
// sources must all weigh the same.
func (f *Pathfinder) Measure(room []int, grid *Grid, weights, sources []int) []int {
	return f.MeasureUntil(room, grid, weights, sources, nil)
}

// MeasureUntil stops early once it has reached all of some cells.
func (f *Pathfinder) MeasureUntil(room []int, grid *Grid, weights, sources, wanted []int) []int {
	const unreached = -1
	distances := Zeroed(room, grid.Cells)
	for cell := range distances {
		distances[cell] = unreached
	}
	f.first, f.next = [buckets]int{}, Zeroed(f.next, grid.Cells)
	waiting := grid.Cells
	for _, cell := range sources {
		if distances[cell] == unreached {
			distances[cell], waiting = 0, waiting-1
			f.push(cell, 0)
		}
	}
	start := weights[sources[0]]
	for total := 0; waiting > 0; total++ {
		for bucket := &f.first[total%buckets]; *bucket != 0; {
			from := *bucket - 1
			*bucket = f.next[from]
			for _, cell := range grid.Next[from][1:] {
				if distances[cell] == unreached {
					distances[cell], waiting = start+Halves*total+weights[cell], waiting-1
					f.push(cell, total+weights[cell])
				}
			}
		}
		if wanted != nil && !slices.ContainsFunc(wanted, func(cell int) bool { return distances[cell] == unreached }) {
			break
		}
	}
	return distances
}

func (f *Pathfinder) push(cell, total int) {
	bucket := &f.first[uint(total)%buckets]
	f.next[cell], *bucket = *bucket, cell+1
}
