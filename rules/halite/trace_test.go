package halite

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"github.com/agon/agon/internal/testing/halitetest"
	"github.com/agon/agon/rules"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestMapsAndTurnsMatchKaggle(t *testing.T) {
	halitetest.Each(t, Game(), func(t *testing.T, trace halitetest.Trace) {
		o := trace.Config.Options
		board := generateBoard(o.Int("size"), o.Int("startingHalite"), uint32(o.Int("randomSeed")))
		if !slices.Equal(board, o.Floats("halite")) {
			t.Errorf("seed %d gives\n%v, want\n%v", o.Int("randomSeed"), board, o.Floats("halite"))
		}
		final := trace.Replay(t, func(state rules.State, turn []halitetest.Decision) {
			checkShown(t, state.Observe(turn[0].Seat, rules.NoClock), turn[0].Shown) // the others are shown only the step
		})
		if !slices.Equal(final.Scores(), trace.Scores) {
			t.Errorf("scores %v, want %v", final.Scores(), trace.Scores)
		}
	})
}

func checkShown(t *testing.T, observation rules.Observation, want map[string]any) {
	t.Helper()
	var got map[string]any
	must(t, json.Unmarshal(observation.(*Observation).AppendJSON(nil), &got))
	for key := range want {
		if !reflect.DeepEqual(got[key], want[key]) {
			t.Fatalf("step %v: %s is\n%v, want\n%v", want["step"], key, got[key], want[key])
		}
	}
}

// BenchmarkTurn does what Kaggle's env.step does: it takes each seat's action,
// resolves the turn and gives each seat its observation.
func BenchmarkTurn(b *testing.B) {
	trace, turns := halitetest.Read(b, Game(), halitetest.FiveStep), 0
	for b.Loop() {
		trace.Replay(b, func(state rules.State, _ []halitetest.Decision) {
			for _, seat := range state.Acting() {
				state.Observe(seat, rules.NoClock)
			}
			turns++
		})
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(turns), "ns/turn")
}
