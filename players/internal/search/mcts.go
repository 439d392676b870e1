package search

import (
	"cmp"
	"slices"
	"sync/atomic"
)

// MCTS is Monte Carlo tree search with a solver: won and lost lines are proven
// and left alone. Each thread grows a tree of its own, and keeps the part that
// the next position lies in. It needs a PlayoutBoard.
type MCTS struct {
	Threads int
	// Exploration weighs little-tried moves against those that have won most.
	Exploration float64
	// Memory bounds all the trees together, in bytes.
	Memory int64
	Rand   Rand

	trees []*tree
}

// Search implements Searcher.
func (s *MCTS) Search(board Board, budget Budget) Result {
	threads := max(s.Threads, 1)
	for len(s.trees) < threads {
		s.trees = append(s.trees, newTree(s.Memory/int64(threads), s.Exploration, Rand(s.Rand.Next())))
	}
	moves := shuffled(board, &s.Rand)
	counts := make([][]tally, threads)
	var proven atomic.Bool
	var work atomic.Int64
	parallel(threads, func(thread int) {
		t, m := s.trees[thread], meter{budget: budget.split(thread, threads)}
		if budget.Work == 0 {
			m.halt = &proven
		}
		t.plant(board.Fork(thread).(PlayoutBoard))
		for t.nodes[0].proof == unproven && t.nodes[0].visits < maxVisits && m.spend() {
			t.descend(0)
		}
		if t.nodes[0].proof != unproven {
			proven.Store(true)
		}
		counts[thread] = t.tallies(moves)
		work.Add(m.work)
	})
	total := sum(moves, counts)
	// Among lost moves, the most visited is the one that was hardest to refute.
	slices.SortStableFunc(total, func(a, b tally) int {
		return cmp.Or(cmp.Compare(b.proof, a.proof), cmp.Compare(b.visits, a.visits), cmp.Compare(b.wins, a.wins))
	})
	result := resultOf(total)
	result.Work = work.Load()
	return result
}
