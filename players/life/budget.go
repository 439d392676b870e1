package life

import (
	"context"
	"time"

	"github.com/agon/agon/players"
	"github.com/agon/agon/players/internal/pace"
)

// A budget limits one review. Work is counted in simulated tiles, so play is
// repeatable unless time runs out first.
type budget struct {
	allowance int
	patience  time.Duration // 0 for no limit

	spent    int
	deadline pace.Deadline
}

// open begins a review, with about so many still to come.
func (b *budget) open(ctx context.Context, turn players.Turn, reviewsLeft int) {
	b.spent, b.deadline = 0, pace.After(ctx, pace.Allowance(turn, b.patience, 3, reviewsLeft))
}

// late reports whether thinking must stop at once.
func (b *budget) late() bool { return b.deadline.Passed() }

// under reports whether less than a share of the work is spent, with time left.
func (b *budget) under(share float64) bool {
	return float64(b.spent) < share*float64(b.allowance) && !b.late()
}

// stride is how many generations may run before the next look at the clock.
func (b *budget) stride() int {
	const ample = 20 * time.Millisecond // for a long stride on a crowded board
	if b.deadline.Within(ample) {
		return 4
	}
	return 40
}
