package tournament

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/agon/agon/internal/contest/schedule"
	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/limits"
	"github.com/agon/agon/referee/record"
	"github.com/agon/agon/rules"
)

// Accept takes a record from another machine as the outcome of a pairing, if it is
// of that very match and follows from the rules. Nothing else that came with the
// record is believed.
func (s *Setting) Accept(ctx context.Context, p schedule.Pairing, packed []byte, bounds limits.Input) (Outcome, error) {
	played, err := record.Parse(packed, bounds)
	if err != nil {
		return Outcome{}, err
	}
	if err := s.checkHeader(p, played, bounds); err != nil {
		return Outcome{}, err
	}
	if err := s.checkOpening(p, played); err != nil {
		return Outcome{}, err
	}
	if err := record.Verify(ctx, played, s.Rulebook.Game, bounds); err != nil {
		return Outcome{}, err
	}
	var peaks []float64
	if s.peakAt >= 0 {
		replay, err := record.Open(ctx, played, s.Rulebook.Game, bounds)
		if err != nil {
			return Outcome{}, err
		}
		peaks = s.peaks(func() rules.State { return replay.At(replay.Turns) })
	}
	return newOutcome(p, played.Header, *played.Result, peaks, store.Compress(packed)), nil
}

func (s *Setting) checkHeader(p schedule.Pairing, played *record.Record, bounds limits.Input) error {
	header := played.Header
	if header.Seed != p.Seed || !slices.Equal(header.Names(), s.Names(p)) {
		return errors.New("its seed or its seats are not those of the pairing")
	}
	// A header has the values that were drawn from the seed filled in.
	state, err := s.start(p.Seed)
	if err != nil {
		return err
	}
	want, err := bounds.Resolver().Resolve(s.Rulebook.Options, state.Options())
	if err != nil {
		return err
	}
	got, err := bounds.Resolver().Resolve(s.Rulebook.Options, header.Options)
	if err != nil || !sameJSON(got, want) {
		return errors.New("its options are not the tournament's")
	}
	return nil
}

func (s *Setting) checkOpening(p schedule.Pairing, played *record.Record) error {
	opening, err := s.opening(p.Seed)
	for turn, move := range opening {
		if turn >= len(played.Decisions) || played.Decisions[turn].Fault != "" || !sameJSON(played.Decisions[turn].Action, move.Action) {
			return fmt.Errorf("move %d is not the opening's", turn+1)
		}
	}
	return err
}

func sameJSON(a, b any) bool {
	first, errA := json.Marshal(a)
	second, errB := json.Marshal(b)
	return errA == nil && errB == nil && bytes.Equal(first, second)
}
