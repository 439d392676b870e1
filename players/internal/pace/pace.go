// Package pace keeps a strategy's thinking within its time limits.
package pace

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
)

// Unlimited is the time to think when nothing limits it.
const Unlimited time.Duration = math.MaxInt64

// Allowance gives the least of a strategy's own limit, unless that is 0, one of
// so many parts of the turn, and under half of an even share of the bank.
func Allowance(turn players.Turn, own time.Duration, turnParts, decisionsLeft int) time.Duration {
	allowed := cmp.Or(own, Unlimited)
	if turn.Time > 0 {
		allowed = min(allowed, turn.Time/time.Duration(turnParts))
	}
	if turn.Clock != rules.NoClock {
		allowed = min(allowed, turn.Clock/time.Duration(2*decisionsLeft+2))
	}
	return allowed
}

// A Deadline says when thinking must stop. The zero value never does.
type Deadline struct {
	at   time.Time // zero for none, which spares reading the clock
	done <-chan struct{}
}

// After gives a deadline that passes after some time, or when the context ends.
func After(ctx context.Context, allowed time.Duration) Deadline {
	if allowed == Unlimited {
		return Deadline{done: ctx.Done()}
	}
	return Deadline{time.Now().Add(allowed), ctx.Done()}
}

// Within reports whether less than this much time is left.
func (d *Deadline) Within(span time.Duration) bool { return !d.at.IsZero() && time.Until(d.at) < span }

// Passed reports whether thinking must stop at once.
func (d *Deadline) Passed() bool {
	select {
	case <-d.done:
		return true
	default:
		return d.Within(0)
	}
}
