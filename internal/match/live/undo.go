package live

import (
	"encoding/json"
	"slices"
	"sync"

	"github.com/agon/agon/referee"
)

// A rewind ends a sitting, and says how the next one opens.
type rewind struct {
	seed    uint64
	opening []referee.Decision
}

func (*rewind) Error() string { return "the move was taken back" }

// A journal tells viewers that a match has begun or ended, and keeps the
// decisions of one that can be undone.
type journal struct {
	table *Table

	mu        sync.Mutex
	decisions []referee.Decision
}

func (j *journal) Began(referee.Header) { j.table.notify() }
func (j *journal) Ended(referee.Result) { j.table.notify() }

func (j *journal) Decided(d *referee.Decision) {
	if !j.table.config.Casual || d.Fault != "" {
		return
	}
	// A player may reuse its action, and JSON is the one way to copy any game's.
	encoded, _ := json.Marshal(d.Action)
	action, _ := j.table.game.DecodeAction(encoded)
	j.mu.Lock()
	defer j.mu.Unlock()
	j.decisions = append(j.decisions, referee.Decision{Turn: d.Turn, Seat: d.Seat, Action: action, Took: d.Took})
}

// beforeLastMove gives the decisions before the latest one of a person.
func (j *journal) beforeLastMove() ([]referee.Decision, bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for at, d := range slices.Backward(j.decisions) {
		if slices.Contains(j.table.people, d.Seat) {
			return j.decisions[:at:at], true
		}
	}
	return nil, false
}

// CanUndo reports whether a person has a move that Undo would take back.
func (t *Table) CanUndo() bool {
	s := t.sitting()
	_, moved := s.journal.beforeLastMove()
	return moved && s.ctx.Err() == nil && s.match.Progress().Phase == referee.Playing
}

// Undo takes back the latest move of a person, and every move since. It seats
// the players afresh, and plays the match again up to there.
func (t *Table) Undo() {
	s := t.sitting()
	if opening, moved := s.journal.beforeLastMove(); moved {
		s.cancel(&rewind{s.Seed, opening})
	}
}
