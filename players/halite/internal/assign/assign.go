// Package assign solves the rectangular assignment problem by shortest
// augmenting paths, the Hungarian method in Jonker and Volgenant's form.
package assign

import (
	"math"
	"slices"
)

// Barred is the value of a pair that is chosen only where nothing else is left.
const Barred = -1e12

const free = -1

// A Problem gives each row a column of its own so that the sum of their values
// is greatest. The zero value is ready for Reset, which reuses its memory.
type Problem struct {
	columns int
	values  []float64

	columnOf, rowOf       []int
	rowPrice, columnPrice []float64
	// The search for one augmenting path.
	slack    []float64
	cameFrom []int
	open     []int // columns, those already reached last
}

// Reset starts a problem with at least as many columns as rows, and every pair
// at the same value.
func (p *Problem) Reset(rows, columns int, value float64) {
	p.columns, p.values = columns, filled(p.values, rows*columns, value)
	p.columnOf, p.rowOf = filled(p.columnOf, rows, free), filled(p.rowOf, columns, free)
	p.rowPrice, p.columnPrice = filled(p.rowPrice, rows, 0), filled(p.columnPrice, columns, 0)
	p.cameFrom, p.open = filled(p.cameFrom, columns, free), filled(p.open, columns, 0)
}

func filled[T any](room []T, length int, value T) []T {
	room = slices.Grow(room[:0], length)[:length]
	if length > 0 {
		room[0] = value
	}
	for done := 1; done < length; done *= 2 {
		copy(room[done:], room[:done])
	}
	return room
}

// Row gives one row's values, to be filled in with finite numbers.
func (p *Problem) Row(row int) []float64 { return p.values[row*p.columns:][:p.columns] }

// Solve gives each row's column. The slice is valid until Reset.
func (p *Problem) Solve() []int {
	for row := range p.columnOf {
		if !p.takeFavourite(row) {
			p.augment(row, p.search(row))
		}
	}
	return p.columnOf
}

// takeFavourite is the usual case: a path of one step, to a free column.
func (p *Problem) takeFavourite(row int) bool {
	best, most := 0, math.Inf(-1)
	for column, value := range p.Row(row) {
		if gain := value - p.columnPrice[column]; gain >= most && (gain > most || p.rowOf[best] != free) {
			best, most = column, gain
		}
	}
	if p.rowOf[best] != free {
		return false
	}
	p.columnOf[row], p.rowOf[best], p.rowPrice[row] = best, row, most
	return true
}

// search runs Dijkstra's algorithm from a row to the cheapest free column, and
// moves the prices so that the path to it costs nothing.
func (p *Problem) search(start int) (end int) {
	p.slack = filled(p.slack, p.columns, math.Inf(1))
	for i := range p.open {
		p.open[i] = i
	}
	left, cost := p.columns, 0.0
	for row := start; row != free; row = p.rowOf[end] {
		nearest := p.relax(row, cost, p.open[:left])
		end, left = p.open[nearest], left-1
		p.open[nearest], p.open[left], cost = p.open[left], end, p.slack[end]
	}
	p.rowPrice[start] -= cost
	for _, column := range p.open[left+1:] {
		p.rowPrice[p.rowOf[column]] -= cost - p.slack[column]
		p.columnPrice[column] += cost - p.slack[column]
	}
	return end
}

// relax extends the search through a row, and gives the place in open of the
// nearest column. A free one wins a tie, since it ends the search.
func (p *Problem) relax(row int, cost float64, open []int) (nearest int) {
	values, least := p.Row(row), math.Inf(1)
	cost += p.rowPrice[row]
	for i, column := range open {
		slack := p.slack[column]
		if through := cost + p.columnPrice[column] - values[column]; through < slack {
			slack, p.slack[column], p.cameFrom[column] = through, through, row
		}
		if slack < least || slack == least && p.rowOf[column] == free {
			nearest, least = i, slack
		}
	}
	return nearest
}

func (p *Problem) augment(start, column int) {
	for row := free; row != start; {
		row = p.cameFrom[column]
		p.rowOf[column] = row
		p.columnOf[row], column = column, p.columnOf[row]
	}
}
