package live

import (
	"slices"
	"sync/atomic"

	"github.com/agon/agon/referee"
)

// A rewind ends a sitting, and says how many turns the next one keeps.
type rewind int

func (rewind) Error() string { return "the move was taken back" }

// A moveWatcher tells viewers that a match has begun or ended, and notes how far an
// undo would go back.
type moveWatcher struct {
	table *Table
	// latest is the turn, from 1, of the latest move of a person; 0 for none.
	latest atomic.Int64
}

func (w *moveWatcher) Began(referee.Header) { w.table.notify() }
func (w *moveWatcher) Ended(referee.Result) { w.table.notify() }

func (w *moveWatcher) Decided(d *referee.Decision) {
	if slices.Contains(w.table.people, d.Seat) {
		w.latest.Store(int64(d.Turn + 1))
	}
}

// CanUndo reports whether a person has a move that Undo would take back.
func (t *Table) CanUndo() bool {
	s := t.sitting()
	return t.undoable && s.moves.latest.Load() > 0 && s.ctx.Err() == nil && s.Progress().Phase == referee.Playing
}

// Undo takes back the latest move of a person, and every move since. It seats
// the players afresh, and plays the match again up to there.
func (t *Table) Undo() {
	if s := t.sitting(); t.CanUndo() {
		s.Undo()
		s.cancel(rewind(s.moves.latest.Load() - 1))
	}
}
