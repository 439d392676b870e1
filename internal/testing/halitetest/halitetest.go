// Package halitetest gives tests the matches that Kaggle's Halite engine played.
package halitetest

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/agon/agon/internal/testing/agontest"
	"github.com/agon/agon/limits"
	"github.com/agon/agon/referee/record"
	"github.com/agon/agon/rules"
)

// FiveStep names the trace of four copies of soosten/Halite-Bot.
const FiveStep = "fivestep-4p.jsonl.gz"

// A Trace is one match.
type Trace struct {
	Game      *rules.Game
	Config    rules.Config
	Decisions []Decision
	Scores    []float64
}

// A Decision is one seat's part in a turn.
type Decision struct {
	Seat    int
	Shown   map[string]any // part of its observation
	Written json.RawMessage
	Action  rules.Action
}

// Each runs a subtest for every trace, in parallel.
func Each(t *testing.T, game *rules.Game, check func(*testing.T, Trace)) {
	paths, _ := filepath.Glob(filepath.Join(agontest.Shared(t, "traces", "halite"), "*.jsonl.gz"))
	if len(paths) == 0 {
		t.Fatal("no traces")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			check(t, Read(t, game, filepath.Base(path)))
		})
	}
}

// Read reads the trace of that name.
func Read(t testing.TB, game *rules.Game, name string) Trace {
	t.Helper()
	data, err := record.Load(agontest.Shared(t, "traces", "halite", name), limits.Input{})
	must(t, err)
	trace := Trace{Game: game}
	for written := range bytes.Lines(data) {
		var line struct {
			Seats, Seat          int
			Options, Observation map[string]any
			Action               json.RawMessage
			Scores               []float64
		}
		must(t, json.Unmarshal(written, &line))
		switch {
		case line.Seats > 0:
			trace.Config.Names = make([]string, line.Seats)
			trace.Config.Options, err = rules.Resolver{}.Resolve(game.Options, line.Options)
			must(t, err)
		case line.Scores != nil:
			trace.Scores = line.Scores
		default:
			action, err := game.DecodeAction(line.Action)
			must(t, err)
			trace.Decisions = append(trace.Decisions, Decision{line.Seat, line.Observation, line.Action, action})
		}
	}
	return trace
}

// Replay referees the trace, shows each position with the decisions made in it,
// and gives the final position.
func (trace Trace) Replay(t testing.TB, visit func(rules.State, []Decision)) rules.State {
	state, err := trace.Game.Start(trace.Config)
	must(t, err)
	for rest := trace.Decisions; len(rest) > 0 || !state.Over(); state.Advance() {
		acting := state.Acting()
		if state.Over() || len(rest) < len(acting) {
			t.Fatalf("seats %v act, with %d decisions left", acting, len(rest))
		}
		visit(state, rest[:len(acting)])
		for _, seat := range acting {
			if rest[0].Seat != seat {
				t.Fatalf("seat %d is asked in place of seat %d", seat, rest[0].Seat)
			}
			must(t, state.Play(seat, rest[0].Action))
			rest = rest[1:]
		}
	}
	return state
}

func must(t testing.TB, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}
