package assign

import (
	"math"
	"math/rand/v2"
	"testing"
)

// bestByTrial tries every assignment of the rows from this one on.
func bestByTrial(p *Problem, row, rows int, used uint) float64 {
	if row == rows {
		return 0
	}
	best := math.Inf(-1)
	for column, value := range p.Row(row) {
		if used&(1<<column) == 0 {
			best = max(best, value+bestByTrial(p, row+1, rows, used|1<<column))
		}
	}
	return best
}

func TestSolveFindsTheBestAssignment(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var p Problem
	for trial := range 2000 {
		rows := random.IntN(6)
		p.Reset(rows, rows+random.IntN(3), Barred)
		for row := range rows {
			for column := range p.Row(row) {
				if random.IntN(5) > 0 {
					p.Row(row)[column] = float64(random.IntN(2+trial%50) - 5) // many ties at first
				}
			}
		}
		total, used := 0.0, map[int]bool{}
		for row, column := range p.Solve() {
			total, used[column] = total+p.Row(row)[column], true
		}
		if want := bestByTrial(&p, 0, rows, 0); total != want || len(used) != rows {
			t.Fatalf("%v gives %v over %d columns, want %v over %d", p.values, total, len(used), want, rows)
		}
	}
}
