package tournament

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/agon/agon/internal/contest/schedule"
	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/referee/record"
	"github.com/agon/agon/rules"
)

// threadsParam is the parameter by which a built-in strategy asks for cores.
const threadsParam = "threads"

// LocalConfig says how this machine plays matches.
type LocalConfig struct {
	Opener *seats.Opener
	// OwnOpeners replace Opener for some entrants, by number.
	OwnOpeners map[int]*seats.Opener
	// Jobs is the most matches at a time, and Cores the cores that they share. Zero
	// means all that the machine has.
	Jobs, Cores int
	// Folders take each match's record and logs, besides the store.
	Folders record.Files
	// MustStart makes an entrant that cannot start a *referee.StartError, in place
	// of a forfeit.
	MustStart bool
}

// Local is the Arena of this machine. A match starts only when there is a core for
// each of its bots that can think at the same time, so none loses on time for
// another's thinking.
type Local struct {
	setting     *Setting
	config      LocalConfig
	jobs, cores *semaphore.Weighted
	busy        []*semaphore.Weighted // by entrant; nil unless it is networked

	mu      sync.Mutex
	running map[int]*tape
}

// NewLocal readies this machine for a tournament's matches.
func NewLocal(setting *Setting, config LocalConfig) *Local {
	config.Cores = cmp.Or(config.Cores, runtime.GOMAXPROCS(0))
	config.Jobs = cmp.Or(config.Jobs, config.Cores)
	l := &Local{setting: setting, config: config, running: map[int]*tape{}, busy: make([]*semaphore.Weighted, len(setting.Entrants))}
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

func (l *Local) referee(ctx context.Context, p schedule.Pairing) (Outcome, error) {
	config, err := l.configure(p)
	if err != nil {
		return Outcome{}, err
	}
	tape := l.begin(p)
	defer l.end(p, tape)
	config.Observers = append(config.Observers, tape)
	finish, err := l.files(p).Keep(&config)
	if err != nil {
		return Outcome{}, err
	}
	match, err := referee.New(config)
	if err != nil {
		return Outcome{}, cmp.Or(err, finish(nil))
	}
	result, err := match.Run(ctx)
	if err := cmp.Or(err, tape.Err(), finish(match)); err != nil {
		return Outcome{}, err
	}
	peaks := l.setting.peaks(func() rules.State { return match.Snapshot().State })
	return newOutcome(p, tape.header, result, peaks, store.Compress(tape.data)), nil
}

func newOutcome(p schedule.Pairing, header referee.Header, result referee.Result, peaks []float64, packed []byte) Outcome {
	played := store.NewPlayed(store.FromTournament, header, result, packed)
	played.Number, played.Rated, played.Ended = p.Number, true, time.Now()
	for seat, peak := range peaks {
		played.Seats[seat].Peak = peak
	}
	return Outcome{Played: played}
}

func (l *Local) configure(p schedule.Pairing) (referee.Config, error) {
	s := l.setting
	config, err := l.config.Opener.Match(seats.Plan{Game: s.Rulebook, Options: s.Options, Time: s.Time}, p.Seed)
	config.Seats = make([]referee.Seat, len(p.Seats))
	for seat := 0; seat < len(p.Seats) && err == nil; seat++ {
		opener := cmp.Or(l.config.OwnOpeners[p.Seats[seat]], l.config.Opener)
		config.Seats[seat], err = opener.Seat(s.Rulebook, s.Entrants[p.Seats[seat]].Spec)
	}
	if err != nil {
		return config, err
	}
	config.ForfeitAbsent = !l.config.MustStart
	config.Opening, err = s.opening(p.Seed)
	return config, err
}

func (l *Local) files(p schedule.Pairing) (files record.Files) {
	name := func() string { return fmt.Sprintf("%s-%04d", l.setting.Game, p.Number+1) }
	if folder := l.config.Folders.Record; folder != "" {
		files.Record = filepath.Join(folder, name()+".jsonl.gz")
	}
	if folder := l.config.Folders.Logs; folder != "" {
		files.Logs = filepath.Join(folder, name())
	}
	return files
}

func (l *Local) begin(p schedule.Pairing) *tape {
	t := newTape(Live{Pairing: p, Names: l.setting.Names(p), Began: time.Now()})
	l.mu.Lock()
	defer l.mu.Unlock()
	l.running[p.Number] = t
	return t
}

func (l *Local) end(p schedule.Pairing, t *tape) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.running[p.Number] == t { // a worker can be handed a match twice
		delete(l.running, p.Number)
	}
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
	return t.from(offset), true
}
