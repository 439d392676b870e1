package search

import (
	"sync"
	"sync/atomic"
	"time"
)

// A Budget says when a search must stop. The zero value never stops it.
type Budget struct {
	// Work is the most positions or playouts; 0 for no limit. A search that
	// only Work stops is repeatable.
	Work     int64
	Deadline time.Time
	Done     <-chan struct{}
}

// Share gives a budget that ends after a fraction of this one.
func (b Budget) Share(fraction float64) Budget {
	if b.Work > 0 {
		b.Work = max(1, int64(float64(b.Work)*fraction))
	}
	if !b.Deadline.IsZero() {
		b.Deadline = time.Now().Add(time.Duration(float64(time.Until(b.Deadline)) * fraction))
	}
	return b
}

// Less gives what is left after some work.
func (b Budget) Less(work int64) Budget {
	if b.Work > 0 {
		b.Work = max(1, b.Work-work)
	}
	return b
}

// split gives one thread its part of the work, at least one unit.
func (b Budget) split(thread, threads int) Budget {
	if b.Work > 0 {
		b.Work = max(1, (b.Work+int64(threads-1-thread))/int64(threads))
	}
	return b
}

// tableThreads says how many threads may share a table: their timing would
// make a search under a work budget unrepeatable.
func (b Budget) tableThreads(threads int) int {
	if b.Work > 0 {
		return 1
	}
	return max(threads, 1)
}

// checkEvery is about how often a meter looks at the clock.
const checkEvery = 100 * time.Microsecond

// A meter counts one thread's work against a budget. A unit takes anything from
// nanoseconds to a millisecond, so it learns how often to look at the clock.
type meter struct {
	budget    Budget
	halt      *atomic.Bool // set when another thread has finished the job
	work      int64
	nextCheck int64
	stride    int64
	checked   time.Time
	spent     bool
}

// spend counts one unit of work, or reports that the budget has none left.
func (m *meter) spend() bool {
	if m.work >= m.nextCheck && !m.check() {
		return false
	}
	m.work++
	return true
}

func (m *meter) check() bool {
	now := time.Now()
	select {
	case <-m.budget.Done:
		m.spent = true
	default:
	}
	m.spent = m.spent || m.halt != nil && m.halt.Load() ||
		m.budget.Work > 0 && m.work >= m.budget.Work ||
		!m.budget.Deadline.IsZero() && !now.Before(m.budget.Deadline)
	if m.spent {
		return false
	}
	if now.Sub(m.checked) < checkEvery {
		m.stride *= 2
	} else {
		m.stride = max(1, m.stride/2)
	}
	m.checked, m.nextCheck = now, m.work+m.stride
	if m.budget.Work > 0 {
		m.nextCheck = min(m.nextCheck, m.budget.Work)
	}
	return true
}

// parallel runs a job on each of several threads, the first on the caller's.
func parallel(threads int, job func(thread int)) {
	var group sync.WaitGroup
	for thread := 1; thread < threads; thread++ {
		group.Go(func() { job(thread) })
	}
	job(0)
	group.Wait()
}
