package widget

import (
	"github.com/agon/agon/rules"
	"github.com/agon/agon/tui/board"
)

// A Decision follows a board's asks, so that each is answered at most once.
type Decision struct {
	ask          *board.Ask
	id           int
	seen, closed bool
}

// Follow takes a frame's ask, and reports whether it is a new one.
func (d *Decision) Follow(ask *board.Ask) (fresh bool) {
	d.ask = ask
	if ask == nil || d.seen && ask.ID == d.id {
		return false
	}
	d.id, d.seen, d.closed = ask.ID, true, false
	return true
}

// Open reports whether an answer is wanted.
func (d *Decision) Open() bool { return d.ask != nil && !d.closed }

// Answer gives the reply that answers the ask, or nothing if none is open.
func (d *Decision) Answer(action rules.Action) board.Reply {
	if !d.Open() {
		return board.Reply{}
	}
	d.closed = true
	return board.Reply{Action: action}
}

// Hint gives an open ask's hint, whether that is a T or points to one.
func Hint[T any](d *Decision) (hint T, ok bool) {
	if !d.Open() {
		return hint, false
	}
	if pointer, is := d.ask.Hint.(*T); is && pointer != nil {
		return *pointer, true
	}
	hint, ok = d.ask.Hint.(T)
	return hint, ok
}
