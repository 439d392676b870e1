package tournament

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/agon/agon/internal/contest/schedule"
	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/limits"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/referee/record"
	"github.com/agon/agon/rules"
)

// Accept takes a record from another machine as the outcome of a pairing, if it is
// of that very match and follows from the rules. Nothing else that came with the
// record is believed.
func (s *Setting) Accept(ctx context.Context, p schedule.Pairing, packed []byte, bounds limits.Input) (Outcome, error) {
	order, err := s.order(p)
	if err != nil {
		return Outcome{}, err
	}
	data, err := record.Expand(packed, bounds)
	if err != nil {
		return Outcome{}, err
	}
	played, err := record.Parse(data, bounds)
	if err != nil {
		return Outcome{}, err
	}
	if err := cmp.Or(s.checkHeader(p, played, bounds), checkOpening(order.Opening, played)); err != nil {
		return Outcome{}, err
	}
	final, err := record.Verify(ctx, played, s.Rulebook.Game, bounds)
	if err != nil {
		return Outcome{}, err
	}
	summary := order.Describe(played.Header, *played.Result, data, func() rules.State { return final })
	return Outcome{Played: store.Played{Summary: summary, Record: store.Compress(packed)}}, nil
}

func (s *Setting) checkHeader(p schedule.Pairing, played *record.Record, bounds limits.Input) error {
	header := played.Header
	if played.Format != record.Format || header.Rules != s.RulesVersion {
		return errors.New("it is of another format, or of other rules")
	}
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

func checkOpening(opening []referee.Decision, played *record.Record) error {
	for turn, move := range opening {
		if turn >= len(played.Decisions) || played.Decisions[turn].Fault != "" || !sameJSON(played.Decisions[turn].Action, move.Action) {
			return fmt.Errorf("move %d is not the opening's", turn+1)
		}
	}
	return nil
}

func sameJSON(a, b any) bool {
	first, errA := json.Marshal(a)
	second, errB := json.Marshal(b)
	return errA == nil && errB == nil && bytes.Equal(first, second)
}
