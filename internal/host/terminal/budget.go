package terminal

import (
	"sync/atomic"
	"time"
)

const (
	// A place rests once it has worked for busySpan, and for no longer than longestRest.
	busySpan    = 2 * time.Millisecond
	longestRest = 20 * time.Millisecond
	// costFactor holds one terminal's own frames to a tenth of a core.
	costFactor = 10
)

// A FrameBudget is shared by terminals, and bounds the time that they spend on frames
// which no key asked for. Under load those frames thin out, the costly ones
// first, and a key still finds a free core.
type FrameBudget struct {
	// places holds the free ones, each as the time it has worked since it rested.
	places  chan time.Duration
	waiting atomic.Int64
}

// NewFrameBudget lets so many terminals draw at once, each place half of the time.
func NewFrameBudget(places int) *FrameBudget {
	s := &FrameBudget{places: make(chan time.Duration, places)}
	for range places {
		s.places <- 0
	}
	return s
}

func (s *FrameBudget) giveBack(worked time.Duration) {
	if worked < busySpan {
		s.places <- worked
	} else {
		time.AfterFunc(min(worked, longestRest), func() { s.places <- 0 })
	}
}

// gapAfter says how long to leave after a frame of this cost. It grows with the
// queue, or thirty viewers of Life would hold up every move at every other table.
func (s *FrameBudget) gapAfter(cost time.Duration) time.Duration {
	return min(max(idleGap, cost*costFactor*time.Duration(1+s.waiting.Load())), longestGap)
}
