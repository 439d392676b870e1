package tournament

import (
	"cmp"
	"context"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/agon/agon/internal/contest/schedule"
	"github.com/agon/agon/internal/match"
	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/referee"
)

// threadsParam is the parameter by which a built-in strategy asks for cores.
const threadsParam = "threads"

// LocalConfig says how this machine plays matches.
type LocalConfig struct {
	Opener *seats.Opener
	// Jobs is the most matches at a time, and Cores the cores that they share. Zero
	// means all that the machine has.
	Jobs, Cores int
	// Outputs, unless nil, take each match's record and logs, besides the store.
	Outputs *match.Outputs
	// Notify, unless nil, is told what an empty seat is waiting for.
	Notify func(message string)
	// MustStart makes an entrant that cannot start a *referee.StartError, in place
	// of a forfeit.
	MustStart bool
}

// Local is the Arena of this machine. A match starts only when there is a core for
// each of its bots that can think at the same time, so none loses on time for
// another's thinking.
type Local struct {
	setting *Setting
	config  LocalConfig
	// runner has no Home: a tournament stores its matches in batches, with the standings,
	// and plays one that was cut off again from its start, as its bots have forgotten it.
	runner      *match.Runner
	jobs, cores *semaphore.Weighted
	busy        []*semaphore.Weighted // by entrant; nil unless it is networked

	mu      sync.Mutex
	running map[int]*atPlay
}

// NewLocal readies this machine for a tournament's matches.
func NewLocal(setting *Setting, config LocalConfig) *Local {
	config.Cores = cmp.Or(config.Cores, runtime.GOMAXPROCS(0))
	config.Jobs = cmp.Or(config.Jobs, config.Cores)
	l := &Local{setting: setting, config: config, running: map[int]*atPlay{}, busy: make([]*semaphore.Weighted, len(setting.Entrants))}
	l.runner = &match.Runner{Opener: config.Opener, Limits: config.Opener.Limits}
	l.jobs, l.cores = semaphore.NewWeighted(int64(config.Jobs)), semaphore.NewWeighted(int64(config.Cores))
	for i, entrant := range setting.Entrants {
		if entrant.Networked() {
			l.busy[i] = semaphore.NewWeighted(1)
		}
	}
	return l
}

// Jobs says how many matches can be played at a time.
func (l *Local) Jobs() int {
	cheapest := make([]int, len(l.setting.Entrants))
	for i := range cheapest {
		cheapest[i] = i
	}
	slices.SortFunc(cheapest, func(a, b int) int { return l.threads(a) - l.threads(b) })
	return min(l.config.Jobs, l.config.Cores/l.coresFor(cheapest[:min(l.setting.Seats, len(cheapest))]))
}

// Slots implements Arena. Some are spare if matches may wait for a networked entrant.
func (l *Local) Slots() int {
	if slices.ContainsFunc(l.setting.Entrants, Entrant.Networked) && l.Jobs() > 1 {
		return l.Jobs() * 2 * l.setting.Seats
	}
	return l.Jobs()
}

func (l *Local) threads(entrant int) int {
	e := l.setting.Entrants[entrant]
	if e.Networked() {
		return 0
	}
	asked, _ := e.Params[threadsParam].(float64) // as it comes from the store
	return max(e.Params.Int(threadsParam), int(asked), 1)
}

// coresFor says how many cores a table can keep busy. Without a clock, nobody can
// lose by waiting for one.
func (l *Local) coresFor(table []int) int {
	if !l.setting.timed {
		return 1
	}
	threads := make([]int, len(table))
	for seat, entrant := range table {
		threads[seat] = l.threads(entrant)
	}
	slices.Sort(threads)
	cores := 0
	for _, each := range threads[max(len(threads)-l.setting.atOnce, 0):] {
		cores += each
	}
	return min(max(cores, 1), l.config.Cores)
}

// Play implements Arena.
func (l *Local) Play(ctx context.Context, p schedule.Pairing) (Outcome, error) {
	type need struct {
		of     *semaphore.Weighted
		amount int64
	}
	var needs []need
	// Taking them in one order keeps two matches from waiting for each other.
	for _, entrant := range slices.Sorted(slices.Values(p.Seats)) {
		if l.busy[entrant] != nil {
			needs = append(needs, need{l.busy[entrant], 1})
		}
	}
	for _, n := range append(needs, need{l.jobs, 1}, need{l.cores, int64(l.coresFor(p.Seats))}) {
		if err := n.of.Acquire(ctx, n.amount); err != nil {
			return Outcome{}, err
		}
		defer n.of.Release(n.amount)
	}
	return l.referee(ctx, p)
}

type atPlay struct {
	*match.Running
	live Live
}

func (l *Local) referee(ctx context.Context, p schedule.Pairing) (Outcome, error) {
	order, err := l.setting.order(p)
	if err != nil {
		return Outcome{}, err
	}
	order.Outputs, order.Notify = l.config.Outputs, l.config.Notify
	order.Adjust = func(config *referee.Config) { config.ForfeitAbsent = !l.config.MustStart }
	running, err := l.runner.Open(order)
	if err != nil {
		return Outcome{}, err
	}
	current := &atPlay{running, Live{Pairing: p, Names: l.setting.Names(p), Began: time.Now()}}
	l.mu.Lock()
	l.running[p.Number] = current
	l.mu.Unlock()
	played, err := running.Play(ctx)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.running[p.Number] == current { // a worker can be handed a match twice
		delete(l.running, p.Number)
	}
	return Outcome{Played: played}, err
}

// Running implements Arena.
func (l *Local) Running() (all []Live) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for t := range maps.Values(l.running) {
		all = append(all, t.live)
	}
	return all
}

// Tail implements Arena.
func (l *Local) Tail(_ context.Context, number, offset int) ([]byte, bool) {
	l.mu.Lock()
	t := l.running[number]
	l.mu.Unlock()
	if t == nil {
		return nil, false
	}
	return t.Record(offset), true
}
