package episode

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"time"

	"github.com/agon/agon/players"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/referee/record"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/halite"
)

const (
	schemaVersion = 1
	// environmentVersion is that of Kaggle's halite whose rules these are.
	environmentVersion = "1.2.1"
)

type object = map[string]any

// Write writes a Halite match as an episode, a step at a time.
func Write(out io.Writer, replay *record.Replay) error {
	w := newWriter(out, replay)
	w.members(w.heading())
	w.text(`,"steps":[`)
	w.step(nil)
	for turn := range replay.Turns {
		replay.Step(w.state, turn)
		w.text(",")
		w.step(replay.In(turn))
	}
	var rewards, statuses []any
	for _, last := range w.entries {
		rewards, statuses = append(rewards, last.Reward), append(statuses, last.Status)
	}
	w.text(`],"rewards":` + string(w.encode(rewards)) + `,"statuses":` + string(w.encode(statuses)) + "}\n")
	return cmp.Or(w.err, w.out.Flush())
}

type writer struct {
	out    *bufio.Writer
	replay *record.Replay
	state  rules.State
	free   time.Duration
	err    error

	// By seat.
	entries []entry
	faults  []players.Status
	overage []time.Duration
}

func newWriter(out io.Writer, replay *record.Replay) *writer {
	seats, allowed := len(replay.Header.Seats), replay.Game.Limits(replay.Header.Options)
	w := &writer{
		out: bufio.NewWriter(out), replay: replay, state: replay.At(0), free: allowed.Free,
		entries: make([]entry, seats), faults: make([]players.Status, seats),
	}
	for range seats {
		w.overage = append(w.overage, allowed.Clock)
	}
	return w
}

// text leaves a failure for Flush to report.
func (w *writer) text(s string) { _, _ = w.out.WriteString(s) }

func (w *writer) encode(value any) json.RawMessage {
	encoded, err := json.Marshal(value)
	w.err = cmp.Or(w.err, err)
	return encoded
}

// members writes an object and leaves it open.
func (w *writer) members(fields object) {
	if encoded := w.encode(fields); w.err == nil {
		w.text(string(encoded[:len(encoded)-1]))
	}
}

func (w *writer) heading() object {
	game, configuration := w.replay.Game, maps.Clone(w.state.Options())
	delete(configuration, "halite") // step 0 holds the board
	described := object{}
	for _, option := range game.Options {
		if configuration.Has(option.Name) {
			described[option.Name] = object{"description": option.Help, "type": option.Kind, "default": option.Default}
		}
	}
	sum := sha256.Sum256(w.encode(w.replay.Header))
	return object{
		"id":   fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16]),
		"name": game.Name, "title": "Halite 4", "description": game.Summary,
		"version": environmentVersion, "module_version": "agon", "schema_version": schemaVersion,
		"configuration": configuration, "info": object{"TeamNames": w.replay.Header.Names()},
		"specification": object{
			"agents": game.Seats.Only, "configuration": described, "info": object{}, "observation": object{},
			"action": object{"type": "object"}, "reward": object{"type": []string{"number", "null"}},
		},
	}
}

// step writes the present position, with the decisions that led to it.
func (w *writer) step(decisions []referee.Decision) {
	for seat := range w.entries {
		w.entries[seat].Action = json.RawMessage("{}")
	}
	for _, d := range decisions {
		w.overage[d.Seat] -= max(d.Took-w.free, 0)
		if w.entries[d.Seat].Action = w.encode(d.Action); d.Out {
			w.entries[d.Seat].Action, w.faults[d.Seat] = nil, d.Fault
		}
	}
	for seat, score := range w.state.Scores() {
		e, overage := &w.entries[seat], max(w.overage[seat], 0)
		e.Reward, e.Status = referee.Score(score), statusOf(w.state, seat, w.faults[seat])
		if seat == 0 {
			e.Observation = w.state.Observe(seat, overage).(*halite.Observation).AppendJSON(e.Observation[:0])
		} else {
			e.Observation = w.encode(object{"player": seat, "remainingOverageTime": overage.Seconds()})
		}
	}
	w.text(string(w.encode(w.entries)))
}
