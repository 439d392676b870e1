package gopher_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/agon/agon/internal/testing/hextest"
	strategies "github.com/agon/agon/players/gopher"
	"github.com/agon/agon/rules/gopher"
	"github.com/agon/agon/rules/hex"
	"github.com/agon/agon/rules/rulestest"
)

func TestConformance(t *testing.T) {
	for _, size := range []int{2, 6, 16} {
		t.Run(fmt.Sprint("size ", size), func(t *testing.T) {
			rulestest.Run(t, rulestest.Suite{
				Game: gopher.Game(), Strategy: strategies.Strategies()[0], Options: map[string]any{"size": size}, Matches: 1,
				Illegal: []string{`{"cell":[16,0]}`, `{"cell":[15,-15]}`, `{"from":[0,0],"to":[1,1]}`, `{}`, `[0,0]`},
			})
		})
	}
}

func TestMovesAreThoseOfThePlainRules(t *testing.T) {
	for _, size := range []int{3, 4, 5, 6, 9, hex.MaxSize} {
		positions := hextest.RandomGame(t, gopher.Game(), size, 1)
		for i := 0; i < len(positions); i += 1 + len(positions)/150 {
			if err := hextest.SameMoves("gopher", positions[i]); err != nil {
				t.Fatalf("size %d, move %d: %v", size, i, err)
			}
		}
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	for _, test := range []struct{ before, move, want string }{
		{"0,0", "0,0", "cell [0,0] is taken"},
		{"0,0", "2,0", "touches 0 enemy stones"},
		{"0,0 1,0", "1,1", "touches one of your own"},
		{"", "5,-1", "off the board"},
		{"", "0,0>1,1", `is {"cell":[q,r]}`},
	} {
		state := hextest.Start(t, gopher.Game(), 6, test.before)
		moves, _ := hex.ParseMoves(test.move)
		if err := state.Play(state.Acting()[0], moves[0]); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s after %q gave %v, want %s", test.move, test.before, err, test.want)
		}
	}
}

func TestWhoeverCannotPlaceLoses(t *testing.T) {
	// The corner stone leaves Red only cells that touch its own.
	state := hextest.Start(t, gopher.Game(), 6, "4,0 5,0")
	if !state.Over() || !slices.Equal(state.Scores(), []float64{0, 1}) {
		t.Errorf("the game ended at %+v", hextest.View(state))
	}
}

func BenchmarkGame(b *testing.B) { hextest.BenchmarkGame(b, gopher.Game()) }
