package halite

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/agon/agon/internal/agontest"
	"github.com/agon/agon/rules"
)

// A trace is a match that Kaggle's engine played.
type trace struct {
	config    rules.Config
	decisions []tracedDecision
	scores    []float64
}

type tracedDecision struct {
	seat   int
	shown  map[string]any
	action rules.Action
}

func readTrace(t testing.TB, path string) trace {
	t.Helper()
	file, err := os.Open(path)
	must(t, err)
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	must(t, err)
	var read trace
	for lines := json.NewDecoder(unzipped); lines.More(); {
		var line struct {
			Seats, Seat          int
			Options, Observation map[string]any
			Action               json.RawMessage
			Scores               []float64
		}
		must(t, lines.Decode(&line))
		switch {
		case line.Seats > 0:
			read.config.Names = make([]string, line.Seats)
			read.config.Options, err = rules.Resolver{}.Resolve(options(), line.Options)
			must(t, err)
		case line.Scores != nil:
			read.scores = line.Scores
		default:
			action, err := decodeAction(line.Action)
			must(t, err)
			read.decisions = append(read.decisions, tracedDecision{line.Seat, line.Observation, action})
		}
	}
	return read
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func forEachTrace(t *testing.T, check func(*testing.T, trace)) {
	paths, _ := filepath.Glob(filepath.Join(agontest.Shared(t, "traces", "halite"), "*.jsonl.gz"))
	if len(paths) == 0 {
		t.Fatal("no traces")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { check(t, readTrace(t, path)) })
	}
}

func TestSeedsGiveKagglesMaps(t *testing.T) {
	forEachTrace(t, func(t *testing.T, traced trace) {
		o := traced.config.Options
		got := generateBoard(o.Int("size"), o.Int("startingHalite"), uint32(o.Int("randomSeed")))
		if !slices.Equal(got, o.Floats("halite")) {
			t.Errorf("seed %d gives\n%v, want\n%v", o.Int("randomSeed"), got, o.Floats("halite"))
		}
	})
}

func TestTurnsMatchKaggle(t *testing.T) {
	forEachTrace(t, func(t *testing.T, traced trace) {
		state, err := Game().Start(traced.config)
		must(t, err)
		rest := traced.decisions
		for ; !state.Over(); state.Advance() {
			for _, seat := range state.Acting() {
				if len(rest) == 0 || rest[0].seat != seat {
					t.Fatalf("seat %d is asked out of turn, %d decisions before the end", seat, len(rest))
				}
				if len(rest[0].shown) > 1 {
					checkShown(t, state.Observe(seat, rules.NoClock), rest[0].shown)
				}
				must(t, state.Play(seat, rest[0].action))
				rest = rest[1:]
			}
		}
		if len(rest) > 0 || !slices.Equal(state.Scores(), traced.scores) {
			t.Errorf("scores %v with %d decisions left, want %v", state.Scores(), len(rest), traced.scores)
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
	traced := readTrace(b, agontest.Shared(b, "traces", "halite", "fivestep-4p.jsonl.gz"))
	start, err := Game().Start(traced.config)
	must(b, err)
	turns := 0
	for b.Loop() {
		rest := traced.decisions
		for state := start.Clone(); !state.Over(); turns++ {
			for _, seat := range state.Acting() {
				state.Observe(seat, rules.NoClock)
				if err := state.Play(seat, rest[0].action); err != nil {
					b.Fatal(err)
				}
				rest = rest[1:]
			}
			state.Advance()
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(turns), "ns/turn")
}
