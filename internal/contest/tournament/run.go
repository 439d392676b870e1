package tournament

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/agon/agon/internal/contest/schedule"
	"github.com/agon/agon/internal/store"
)

const (
	// maxWaiting is how many finished matches may wait for the disk.
	maxWaiting = 512
	// commitGap is the least time between commits, which lets quick matches share
	// the fixed cost of one.
	commitGap = 20 * time.Millisecond
)

// An Arena is where matches are played: this machine, or workers. Its methods are
// safe for concurrent use.
type Arena interface {
	// Slots says how many calls of Play it is worth having open.
	Slots() int
	// Play plays one match. It fails only if no match can be played, or the context ends.
	Play(context.Context, schedule.Pairing) (Outcome, error)
	// Running lists the matches being played.
	Running() []Live
	// Tail gives a running match's record from an offset on, as far as it goes.
	Tail(ctx context.Context, number, offset int) (data []byte, running bool)
}

// An Outcome is a finished match.
type Outcome struct {
	store.Played
	// Stored, unless nil, is called once the match is safe in the store.
	Stored func()
}

// Run plays the matches that have no result yet, and stores each. It takes the
// tournament over from any other process. Every match that has ended is stored
// before it returns, also when the context ends. stored is told of each, and its
// error stops the run.
func (t *Tournament) Run(ctx context.Context, arena Arena, stored func(store.Summary) error) error {
	claim, err := t.claim(ctx)
	if err != nil {
		return err
	}
	t.setArena(arena)
	defer t.setArena(nil)
	for {
		pending := t.pending()
		if pending == nil {
			return nil
		}
		if err := playAll(ctx, arena, pending, func(batch []Outcome) error { return t.commit(ctx, claim, batch, stored) }); err != nil {
			return err
		}
	}
}

// Stored reports whether the tournament is in the store, and so can be resumed.
func (t *Tournament) Stored() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.id != 0
}

// Done reports whether a match has its result.
func (t *Tournament) Done(number int) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.schedule.Done(number)
}

func (t *Tournament) claim(ctx context.Context) (store.Claim, error) {
	t.mu.Lock()
	id, progress := t.id, t.progress()
	t.mu.Unlock()
	if id != 0 {
		claim, err := t.store.ClaimTournament(ctx, id)
		// The last holder may have stored more since Load, and now cannot.
		return claim, cmp.Or(err, t.Refresh(ctx))
	}
	d := &t.Definition
	encoded, err := json.Marshal(d)
	if err != nil {
		return store.Claim{}, err
	}
	claim, err := t.store.CreateTournament(ctx, store.Tournament{Name: d.Name, Game: d.Game, Format: string(d.Format), Unrated: d.Unrated, Progress: progress}, encoded)
	if errors.Is(err, store.ErrNameTaken) {
		return claim, nameTaken(d.Name)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.id = claim.Tournament
	return claim, err
}

func (t *Tournament) setArena(arena Arena) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.arena = arena; arena != nil {
		t.pace.restart(time.Now())
	}
}

// pending gives a function that hands out, once each, the unplayed matches that are
// paired now. It gives nil when the tournament is over.
func (t *Tournament) pending() func() (schedule.Pairing, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.schedule.Finished() {
		return nil
	}
	next, end := 0, t.schedule.Paired()
	return func() (schedule.Pairing, bool) {
		t.mu.Lock()
		defer t.mu.Unlock()
		for next < end && t.schedule.Done(next) {
			next++
		}
		if next == end {
			return schedule.Pairing{}, false
		}
		next++
		return t.schedule.Pairing(next - 1), true
	}
}

// playAll plays matches until next has no more, and passes them to keep in batches.
func playAll(ctx context.Context, arena Arena, next func() (schedule.Pairing, bool), keep func([]Outcome) error) error {
	interrupted := ctx.Err
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	ended := make(chan Outcome, maxWaiting)
	var playing sync.WaitGroup
	for range arena.Slots() {
		playing.Go(func() {
			for pairing, more := next(); more && ctx.Err() == nil; pairing, more = next() {
				outcome, err := arena.Play(ctx, pairing)
				if err != nil {
					stop(err)
					return
				}
				ended <- outcome
			}
		})
	}
	go func() {
		playing.Wait()
		close(ended)
	}()
	var (
		failure error
		due     time.Time
	)
	for first := range ended {
		if failure != nil {
			continue // the others must still be let go
		}
		batch := gather(first, ended, due)
		due = time.Now().Add(commitGap)
		if failure = keep(batch); failure != nil {
			stop(failure)
		}
	}
	return cmp.Or(failure, interrupted(), context.Cause(ctx))
}

// gather adds to an outcome those that are waiting, and those that end before the
// next commit is due.
func gather(first Outcome, ended <-chan Outcome, due time.Time) []Outcome {
	batch, deadline := []Outcome{first}, time.After(time.Until(due))
	for waiting := true; waiting && len(batch) < maxWaiting; {
		select {
		case outcome, open := <-ended:
			if waiting = open; open {
				batch = append(batch, outcome)
			}
		case <-deadline:
			for len(ended) > 0 && len(batch) < maxWaiting {
				batch = append(batch, <-ended)
			}
			waiting = false
		}
	}
	return batch
}

func (t *Tournament) commit(ctx context.Context, claim store.Claim, batch []Outcome, stored func(store.Summary) error) error {
	played := make([]store.Played, len(batch))
	for i, outcome := range batch {
		played[i] = outcome.Played
	}
	progress, err := t.countAll(played)
	if err != nil {
		return err
	}
	if err := t.store.Commit(context.WithoutCancel(ctx), claim, played, progress); err != nil {
		return err
	}
	for _, outcome := range batch {
		if outcome.Stored != nil {
			outcome.Stored()
		}
		if err := stored(outcome.Summary); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tournament) countAll(batch []store.Played) (store.Progress, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, played := range batch {
		if err := t.count(played.Summary); err != nil {
			return store.Progress{}, err
		}
	}
	return t.progress(), nil
}

// progress needs the mutex held.
func (t *Tournament) progress() store.Progress {
	s := t.schedule
	progress := store.Progress{Played: s.Played(), Planned: s.Planned(), Finished: s.Finished()}
	for _, row := range s.Standings() {
		progress.Standings = append(progress.Standings, store.Standing{Name: t.Definition.Entrants[row.Entrant].Name, Rank: row.Rank, Matches: row.Matches, Points: row.Points})
	}
	return progress
}
