package sea

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// relaxed measures distances in halves by relaxing every edge until none changes.
func relaxed(grid *Grid, weights []int, source int) []int {
	distances := slices.Repeat([]int{Far}, grid.Cells)
	distances[source] = 0
	for changed := true; changed; {
		changed = false
		for from := range distances {
			for _, to := range grid.Next[from] {
				if through := distances[from] + weights[from] + weights[to]; through < distances[to] {
					distances[to], changed = through, true
				}
			}
		}
	}
	return distances
}

func TestDistancesAgreeWithAPlainSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var finder Pathfinder
	for size := 2; size <= 22; size++ {
		grid := NewGrid(size)
		source, weights := random.IntN(grid.Cells), slices.Repeat([]int{1}, grid.Cells)
		radius := random.IntN(MaxRadius + 1)
		for cell, halves := range relaxed(grid, weights, source) {
			if moves := halves / Halves; grid.Distance(source, cell) != moves || slices.Contains(grid.Within(source, radius), cell) != (moves <= radius) {
				t.Fatalf("size %d: %d is %d moves from %d", size, cell, moves, source)
			}
			weights[cell] = random.IntN(MaxWeight+1) >> random.IntN(8)
		}
		if got, want := finder.Measure(nil, grid, weights, []int{source}), relaxed(grid, weights, source); !slices.Equal(got, want) {
			t.Fatalf("size %d: got %v, want %v", size, got, want)
		}
	}
}
