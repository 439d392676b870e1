package record

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/agon/agon/limits"
	"github.com/agon/agon/players"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/rules"
)

// A replay keeps between maxKeyframes/2 and maxKeyframes positions, so that a
// seek replays a small part of the match whatever its length.
const (
	maxKeyframes = 64
	firstSpacing = 32
)

// A Replay is a record that has been refereed again, and can show any turn.
// It is read-only.
type Replay struct {
	Game *rules.Game
	// Header has its options resolved.
	Header referee.Header
	// Decisions have their actions decoded, and cover whole turns only.
	Decisions []referee.Decision
	// Turns is how many turns the record covers, so positions run from 0 to Turns.
	Turns int
	// Result is nil when the record is cut off.
	Result *referee.Result

	keyframes []rules.State
	spacing   int
}

// Open referees a record again. It fails where a decision or the result does
// not follow from the rules, but accepts a record that is cut off.
func Open(ctx context.Context, record *Record, game *rules.Game, bounds limits.Input) (*Replay, error) {
	return open(ctx, record, game, bounds, true)
}

// Verify confirms that a record is whole, unaltered, and follows from the rules.
func Verify(ctx context.Context, record *Record, game *rules.Game, bounds limits.Input) error {
	replay, err := open(ctx, record, game, bounds, false)
	switch {
	case err != nil:
		return err
	case record.Result == nil:
		return fmt.Errorf("the record is cut off after %d turns and has no result", replay.Turns)
	case record.Altered:
		return errors.New("the record was altered: its contents do not give its digest")
	}
	return nil
}

func open(ctx context.Context, record *Record, game *rules.Game, bounds limits.Input, seekable bool) (*Replay, error) {
	r := &Replay{Game: game, Header: record.Header, Result: record.Result, spacing: firstSpacing}
	state, err := r.start(bounds)
	if err != nil {
		return nil, err
	}
	rest := record.Decisions
	for ; ; r.Turns++ {
		if seekable {
			r.keep(state)
		}
		if state.Over() || record.Result == nil && (len(rest) == 0 || len(rest) < len(state.Acting())) {
			break
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, seat := range state.Acting() {
			if len(rest) == 0 || rest[0].Turn != r.Turns || rest[0].Seat != seat {
				return nil, fmt.Errorf("turn %d: the decision of seat %d is missing", r.Turns, seat)
			}
			if err := r.stage(state, rest[0]); err != nil {
				return nil, fmt.Errorf("turn %d, seat %d: %w", r.Turns, seat, err)
			}
			rest = rest[1:]
		}
		state.Advance()
	}
	if state.Over() && len(rest) > 0 {
		return nil, fmt.Errorf("the match is over after %d turns, but the record goes on", r.Turns)
	}
	if record.Result != nil {
		if err := r.checkResult(state); err != nil {
			return nil, fmt.Errorf("the result is wrong: %w", err)
		}
	}
	return r, nil
}

func (r *Replay) start(bounds limits.Input) (rules.State, error) {
	header := &r.Header
	if header.Game != r.Game.Name {
		return nil, fmt.Errorf("the record is not of %s", r.Game.Name)
	}
	if header.Rules > r.Game.Version {
		return nil, fmt.Errorf("the record is from a newer version of agon (%s rules %d; this one has %d); upgrade agon to open it",
			r.Game.Name, header.Rules, r.Game.Version)
	}
	if header.Rules != r.Game.Version {
		return nil, fmt.Errorf("the record has %s rules %d, which this agon does not know", r.Game.Name, header.Rules)
	}
	var err error
	if header.Options, err = bounds.Resolver().Resolve(r.Game.Options, header.Options); err != nil {
		return nil, err
	}
	return r.Game.Start(rules.Config{Names: header.Names(), Options: header.Options, Seed: header.Seed})
}

func (r *Replay) keep(state rules.State) {
	if r.Turns%r.spacing != 0 {
		return
	}
	if len(r.keyframes) == maxKeyframes {
		for i := range maxKeyframes / 2 {
			r.keyframes[i] = r.keyframes[2*i]
		}
		r.keyframes, r.spacing = slices.Delete(r.keyframes, maxKeyframes/2, maxKeyframes), 2*r.spacing
	}
	r.keyframes = append(r.keyframes, state.Clone())
}

// stage checks one stored decision against the rules and plays it.
func (r *Replay) stage(state rules.State, stored Decision) error {
	d := referee.Decision{
		Turn: stored.Turn, Seat: stored.Seat, Took: time.Duration(stored.Micros) * time.Microsecond,
		Fault: stored.Fault, Reason: stored.Reason, Out: stored.Out, Log: stored.Log,
	}
	if stored.Action != nil {
		var err error
		if d.Action, err = r.Game.DecodeAction(stored.Action); err != nil && d.Fault == "" {
			return fmt.Errorf("the action cannot be read: %w", err)
		} else if err != nil {
			d.Action = nil
		}
	}
	if r.Game.Hidden {
		d.Private = referee.PrivateFacts(state, d.Seat, nil)
	}
	for _, fact := range d.Private {
		if value, present := stored.Private[fact.Name]; present && value != fact.Value {
			return fmt.Errorf("%s is recorded as %v but was %v", fact.Name, value, fact.Value)
		}
	}
	switch {
	case d.Fault == "" && (d.Out || d.Action == nil):
		return errors.New("the decision has neither an action that counts nor a fault")
	case d.Fault != "" && r.Game.Strict && !d.Out:
		return errors.New("a fault forfeits this game, but the seat plays on")
	case d.Fault == players.Illegal && d.Action != nil && state.Play(d.Seat, d.Action) == nil:
		return errors.New("the action is recorded as refused but is legal")
	}
	if err := d.Stage(state); err != nil {
		return fmt.Errorf("the action is illegal: %w", err)
	}
	r.Decisions = append(r.Decisions, d)
	return nil
}

func (r *Replay) checkResult(final rules.State) error {
	result := r.Result
	if result.Game != r.Header.Game || result.Seed != r.Header.Seed || len(result.Seats) != len(r.Header.Seats) {
		return errors.New("its game, seed or seats are not the header's")
	}
	if result.Turns != r.Turns {
		return fmt.Errorf("it says %d turns, but the match took %d", result.Turns, r.Turns)
	}
	faults, outs := make([]int, len(result.Seats)), make([]players.Status, len(result.Seats))
	for _, d := range r.Decisions {
		if d.Fault != "" {
			faults[d.Seat]++
		}
		if d.Out {
			outs[d.Seat] = d.Fault
		}
	}
	scores, ranks := final.Scores(), final.Ranks()
	for i, seat := range result.Seats {
		switch {
		case seat.Name != r.Header.Seats[i].Name:
			return fmt.Errorf("seat %d has another name than in the header", i)
		case float64(seat.Score) != scores[i] || seat.Rank != ranks[i]:
			return fmt.Errorf("it gives %s score %v and rank %d, but the rules give %v and %d",
				seat.Name, seat.Score, seat.Rank, referee.Score(scores[i]), ranks[i])
		case seat.Faults != faults[i] || outs[i] != "" && seat.Status != outs[i]:
			return fmt.Errorf("the faults or status of %s are not those of its decisions", seat.Name)
		}
	}
	return nil
}

// In gives the decisions of one turn; none for a turn outside the record.
func (r *Replay) In(turn int) []referee.Decision {
	return r.Decisions[len(r.Before(turn)):len(r.Before(turn+1))]
}

// Before gives the decisions that lead to a turn, as a match's Opening takes them.
func (r *Replay) Before(turn int) []referee.Decision {
	return r.Decisions[:sort.Search(len(r.Decisions), func(i int) bool { return r.Decisions[i].Turn >= turn })]
}

// At gives the position after that many turns, which the caller owns. The turn
// is clamped to the record.
func (r *Replay) At(turn int) rules.State {
	turn = min(max(turn, 0), r.Turns)
	state := r.keyframes[turn/r.spacing].Clone()
	for at := turn - turn%r.spacing; at < turn; at++ {
		r.Step(state, at)
	}
	return state
}

// Step takes a state from the position At(turn) to the next.
func (r *Replay) Step(state rules.State, turn int) {
	for _, d := range r.In(turn) {
		_ = d.Stage(state) // Open played it
	}
	state.Advance()
}
