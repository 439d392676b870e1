package lobby

import (
	"runtime"
	"time"
)

// Quotas bound what visitors may cost. Each must be above zero.
type Quotas struct {
	Tables          int
	TablesPerPerson int
	Programs        int // seats of the host's listed programs, at all tables
	Strategies      int // seats of strategies, some of which take 16 MiB each
	Thinkers        int // bots of the host's that think at once

	TurnTime  time.Duration // for a person's move
	BotTime   time.Duration // for a program's move
	ThinkTime time.Duration // for a built-in strategy's move
	// Grace is how long a dropped player's seat is kept.
	Grace time.Duration
	// QuickWait is how long a quick match waits for people before bots fill it.
	QuickWait time.Duration
	// TableTime is how long a table may wait, and then how long it may play.
	TableTime time.Duration
	// Drain is how long matches may go on once the lobby is closing.
	Drain time.Duration
}

// DefaultQuotas suit a class or a club, and leave half the cores to people.
func DefaultQuotas() Quotas {
	return Quotas{
		Tables: 200, TablesPerPerson: 3, Programs: 16, Strategies: 100, Thinkers: max(runtime.GOMAXPROCS(0)/2, 1),
		TurnTime: 2 * time.Minute, BotTime: 5 * time.Second, ThinkTime: time.Second,
		Grace: time.Minute, QuickWait: 5 * time.Second, TableTime: 2 * time.Hour, Drain: 5 * time.Second,
	}
}

// The bounds on what a visitor's bot sends, and on what that makes the host keep.
const (
	botLineLimit = "line=64KiB"
	botLogLimit  = "log=16KiB"
	recordLimit  = 32 << 20
)
