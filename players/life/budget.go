package life

import (
	"context"
	"time"

	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
)

// A budget limits one review. Work is counted in simulated tiles, so play is
// repeatable unless time runs out first.
type budget struct {
	allowance int
	patience  time.Duration // 0 for no limit

	spent    int
	deadline time.Time // zero for none
	done     <-chan struct{}
}

// open begins a review, with about so many still to come.
func (b *budget) open(ctx context.Context, turn players.Turn, reviewsLeft int) {
	b.spent, b.deadline, b.done = 0, time.Time{}, ctx.Done()
	now := time.Now()
	limit := func(allowed time.Duration) {
		if end := now.Add(allowed); b.deadline.IsZero() || end.Before(b.deadline) {
			b.deadline = end
		}
	}
	if b.patience > 0 {
		limit(b.patience)
	}
	if turn.Time > 0 {
		limit(turn.Time / 3)
	}
	if turn.Clock != rules.NoClock {
		limit(turn.Clock / time.Duration(2+2*reviewsLeft))
	}
}

// late reports whether thinking must stop at once.
func (b *budget) late() bool {
	select {
	case <-b.done:
		return true
	default:
		return !b.deadline.IsZero() && time.Now().After(b.deadline)
	}
}

// under reports whether less than a share of the work is spent, with time left.
func (b *budget) under(share float64) bool {
	return float64(b.spent) < share*float64(b.allowance) && !b.late()
}

// stride is how many generations may run before the next look at the clock.
func (b *budget) stride() int {
	const ample = 20 * time.Millisecond // for a long stride on a crowded board
	if !b.deadline.IsZero() && time.Until(b.deadline) < ample {
		return 4
	}
	return 40
}
