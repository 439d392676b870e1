package life

import (
	"context"
	"math/rand/v2"

	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/life"
	"github.com/agon/agon/rules/life/pattern"
)

// A seat is what every strategy knows of its match.
type seat struct {
	index, iterations, interval int
	random                      *rand.Rand
}

func newSeat(start players.Start) seat {
	iterations := start.Options.WithDefaults(life.Game().Options).Int("iterations")
	return seat{start.Seat, iterations, life.Interval(iterations), rand.New(new(rules.NewSource(start.Seed)))}
}

// tokensAt gives the balance at a later iteration if nothing is spent.
func (s seat) tokensAt(o *life.Observation, iteration int) int {
	return o.Tokens + iteration/s.interval - o.Iteration/s.interval
}

// affordableAt gives the first iteration, from this one on, with so many tokens.
func (s seat) affordableAt(o *life.Observation, tokens int) int {
	if tokens <= o.Tokens {
		return o.Iteration
	}
	return (o.Iteration/s.interval + tokens - o.Tokens) * s.interval
}

// until places cells and is not asked again before an iteration.
func until(o *life.Observation, iteration int, cells pattern.Pattern) life.Action {
	return life.Action{Cells: cells, Wait: max(iteration-o.Iteration-1, 0)}
}

// fits reports whether cells of the patch are all empty on a board.
func fits(board *life.Board, origin [2]int, cells pattern.Pattern) bool {
	for _, cell := range cells {
		if board.Alive(onBoard(origin, cell)) {
			return false
		}
	}
	return true
}

func onBoard(origin, cell [2]int) (x, y int) {
	return origin[0] + cell[0]&(life.PatchSize-1), origin[1] + cell[1]&(life.PatchSize-1)
}

// keeper grows into a block: the cheapest way to stay in the game.
func keeper(x, y int) pattern.Pattern { return pattern.Pattern{{x, y}, {x + 1, y}, {x, y + 1}} }

// mover passes on an observation that lacks the board.
func mover(move func(context.Context, players.Turn, *life.Observation) life.Action) players.Mover {
	return players.MoverFunc(func(ctx context.Context, turn players.Turn) rules.Action {
		o, ok := turn.Observation.(*life.Observation)
		if !ok || o.Board == nil {
			return life.Action{}
		}
		return move(ctx, turn, o)
	})
}
