package match

import (
	"slices"
	"sync"
	"time"

	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/referee/record"
)

// flushEvery is how long a bot's move may wait to be written. Most matches of built-in
// strategies are over, and in the store, by then.
const flushEvery = 100 * time.Millisecond

// A recorder is the one sink of a match's record. It holds it in memory, where others can
// read it as it grows, and keeps the journal up with it.
type recorder struct {
	*record.Writer
	seats   []seats.Spec
	header  referee.Header
	journal *journal // nil for none
	// opening counts the decisions that are still to be replayed. A journal that is gone
	// on with stays as it was until then.
	opening int
	// personMoved has the turn written as soon as it is whole.
	personMoved bool

	mu       sync.Mutex
	data     []byte
	bySeat   []int
	flushing *time.Timer // nil while nothing waits to be written
}

func newRecorder(order Order) *recorder {
	r := &recorder{seats: order.Plan.Seats, opening: len(order.Opening), data: make([]byte, 0, 8<<10), bySeat: make([]int, len(order.Plan.Seats))}
	r.Writer = record.NewWriter(r)
	return r
}

// Write is called with the mutex held.
func (r *recorder) Write(line []byte) (int, error) {
	r.data = append(r.data, line...)
	return len(line), nil
}

func (r *recorder) Began(header referee.Header) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.header = header
	r.Writer.Began(header)
	if r.journal != nil && r.journal.exists {
		r.flushSoon() // all the moves may have been taken back
	}
}

func (r *recorder) Decided(d *referee.Decision) {
	r.mu.Lock()
	before := len(r.data)
	r.Writer.Decided(d)
	r.bySeat[d.Seat] += len(r.data) - before
	if r.opening--; r.journal != nil {
		r.flushSoon()
	}
	r.mu.Unlock()
	if r.personMoved = r.personMoved || r.seats[d.Seat].Kind == seats.Human; r.personMoved && d.Last && r.journal != nil {
		r.personMoved = false
		r.flush()
	}
}

func (r *recorder) Ended(result referee.Result) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Writer.Ended(result)
}

// flushSoon needs the mutex held.
func (r *recorder) flushSoon() {
	if r.flushing == nil {
		r.flushing = time.AfterFunc(flushEvery, r.flush)
	}
}

func (r *recorder) flush() {
	r.mu.Lock()
	if r.flushing != nil {
		r.flushing.Stop()
	}
	data, caughtUp, moved := r.data, r.opening <= 0, slices.Max(r.bySeat) > 0
	r.flushing = nil
	r.mu.Unlock()
	if caughtUp && len(data) > 0 {
		r.journal.update(data, moved)
	}
}

func (r *recorder) closeJournal(keep bool) error {
	if keep {
		r.flush()
	}
	r.mu.Lock()
	if r.flushing != nil {
		r.flushing.Stop()
	}
	r.mu.Unlock()
	return r.journal.close(keep)
}

// from needs no copy, since what has been written never changes.
func (r *recorder) from(offset int) []byte {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clip(r.data[min(max(offset, 0), len(r.data)):])
}

func (r *recorder) sizes() []int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.bySeat)
}
