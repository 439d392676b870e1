package search_test

import (
	"reflect"
	"testing"
	"time"

	"github.com/agon/agon/internal/testing/agontest"
	"github.com/agon/agon/internal/testing/hextest"
	"github.com/agon/agon/players/internal/hexboard"
	"github.com/agon/agon/players/internal/search"
	"github.com/agon/agon/rules/dodo"
	"github.com/agon/agon/rules/gopher"
	"github.com/agon/agon/rules/hex"
)

const memory = 1 << 20

// provers makes each search that can prove a position.
func provers(threads int) map[string]search.Searcher {
	return map[string]search.Searcher{
		"alpha-beta": &search.AlphaBeta{Depth: search.MaxDepth, Threads: threads, Memory: memory},
		"mcts":       &search.MCTS{Exploration: 1, Threads: threads, Memory: 16 * memory},
		"solver":     &search.Solver{Threads: threads, Memory: memory},
		"guided": search.Guided{
			Guide: &search.AlphaBeta{Depth: 2, Memory: memory}, Share: 0.5, Solver: &search.Solver{Threads: threads, Memory: memory},
		},
	}
}

func all(threads int) map[string]search.Searcher {
	searchers := provers(threads)
	searchers["flat"] = &search.Flat{Threads: threads}
	return searchers
}

func TestProofsAgreeWithPlainMinimax(t *testing.T) {
	check := func(game string, positions []*hex.Position, newBoard func(*hex.Position) hexboard.Board) {
		teams := []map[string]search.Searcher{provers(1), provers(3)}
		for _, position := range positions {
			plain := hextest.PlainOf(game, position)
			wins := plain.MoverWins()
			for _, team := range teams {
				for name, searcher := range team {
					board := newBoard(position)
					result := searcher.Search(board, search.Budget{})
					if !result.Proven || (result.Value == 1) != wins || wins && plain.After(board.Action(result.Ranked[0])).MoverWins() {
						t.Fatalf("%s in %s after %v: %+v, but a win is %v", name, game, position.Moves, result, wins)
					}
				}
			}
		}
	}
	for seed := range uint64(agontest.Scale(6, 1)) {
		positions := hextest.RandomGame(t, gopher.Game(), 4, seed)
		check("gopher", positions[min(7, len(positions)):], func(p *hex.Position) hexboard.Board { return hexboard.NewGopher(p) })
		positions = hextest.RandomGame(t, dodo.Game(), 3, seed)
		for len(positions) > 0 && hexboard.NewDodo(positions[0]).Extent() > 48 {
			positions = positions[1:]
		}
		check("dodo", positions, func(p *hex.Position) hexboard.Board { return hexboard.NewDodo(p) })
	}
}

func opening(t testing.TB) *hexboard.Dodo {
	return hexboard.NewDodo(hextest.View(hextest.Start(t, dodo.Game(), 4, "")))
}

func TestAWorkBudgetIsKeptAndRepeats(t *testing.T) {
	const work = 2000
	again := all(3)
	for name, searcher := range all(3) {
		first, second := searcher.Search(opening(t), search.Budget{Work: work}), again[name].Search(opening(t), search.Budget{Work: work})
		if first.Work != work || !reflect.DeepEqual(first, second) {
			t.Errorf("%s gave %+v, then %+v", name, first, second)
		}
	}
}

func TestASpentBudgetStillGivesEveryMove(t *testing.T) {
	done := make(chan struct{})
	close(done)
	for _, budget := range []search.Budget{{Done: done}, {Deadline: time.Now()}} {
		for name, searcher := range all(2) {
			if result := searcher.Search(opening(t), budget); len(result.Ranked) != 13 || result.Work != 0 || result.Proven {
				t.Errorf("%s gave %+v", name, result)
			}
		}
	}
}

func TestMCTSKeepsItsTree(t *testing.T) {
	mcts, board := &search.MCTS{Exploration: 0.4, Memory: memory}, opening(t)
	board.Play(mcts.Search(board, search.Budget{Work: 3000}).Ranked[0])
	// One playout cannot give a value near even, and a kept subtree can.
	if value := mcts.Search(board.Fork(0), search.Budget{Work: 1}).Value; value < -0.45 || value > 0.45 {
		t.Errorf("the value is %v", value)
	}
}

func BenchmarkDodoOpening(b *testing.B) {
	const work = 100000
	for _, name := range []string{"alpha-beta", "mcts", "flat"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				all(1)[name].Search(opening(b), search.Budget{Work: work})
			}
			b.ReportMetric(float64(b.N)*work/b.Elapsed().Seconds(), "work/s")
		})
	}
}
