package hextest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/agon/agon/players"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/hex"
)

// View gives a state's position, borrowed.
func View(state rules.State) *hex.Position { return state.Observe(0, rules.NoClock).(*hex.Position) }

// Start gives a game after some moves, written as hex.ParseMoves reads them.
func Start(t testing.TB, game *rules.Game, size int, written string) rules.State {
	t.Helper()
	state, err := game.Start(rules.Config{Names: []string{"red", "blue"}, Options: rules.Options{"size": size}})
	if err != nil {
		t.Fatal(err)
	}
	moves, err := hex.ParseMoves(written)
	if err != nil {
		t.Fatal(err)
	}
	for _, move := range moves {
		Play(t, state, move)
	}
	return state
}

// Play makes a move that must be legal.
func Play(t testing.TB, state rules.State, move rules.Action) {
	t.Helper()
	if err := state.Play(View(state).ToMove, move); err != nil {
		t.Fatalf("%v after %v: %v", move, View(state).Moves, err)
	}
	state.Advance()
}

// RandomGame gives every position of a random game that has moves.
func RandomGame(t testing.TB, game *rules.Game, size int, seed uint64) (positions []*hex.Position) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	for state := Start(t, game, size, ""); !state.Over(); {
		position := View(state).Clone()
		positions = append(positions, position)
		Play(t, state, position.Legal[random.IntN(len(position.Legal))])
	}
	return positions
}

// A Side makes one side's player for each match.
type Side func() players.Player

// Named gives the side that plays a listed strategy.
func Named(t testing.TB, strategies []players.Strategy, name string, params rules.Options) Side {
	t.Helper()
	at := slices.IndexFunc(strategies, func(s players.Strategy) bool { return s.Name == name })
	if at < 0 {
		t.Fatalf("there is no strategy %s", name)
	}
	return func() players.Player { return strategies[at].Player(params) }
}

// Match referees one game without clocks, in which neither side may fail.
func Match(t testing.TB, game *rules.Game, size int, seed uint64, red, blue Side) *hex.Position {
	t.Helper()
	match, err := referee.New(referee.Config{
		Game: game, Options: rules.Options{"size": size}, Seed: seed, Time: &rules.Limits{},
		Seats: []referee.Seat{{Player: red()}, {Player: blue()}},
	})
	if err != nil {
		t.Fatal(err)
	}
	result, err := match.Run(t.Context())
	if err != nil || result.Seats[hex.Red].Faults+result.Seats[hex.Blue].Faults > 0 {
		t.Fatalf("seed %d: %v, %+v", seed, err, result)
	}
	return View(match.Snapshot().State)
}

// Wins counts the games that the first side wins, with colours alternating.
func Wins(t testing.TB, game *rules.Game, size, games int, first, second Side) (wins int) {
	t.Helper()
	sides := [2]Side{first, second}
	for number := range games {
		if Match(t, game, size, uint64(number), sides[number%2], sides[1-number%2]).Winner == number%2 {
			wins++
		}
	}
	return wins
}
