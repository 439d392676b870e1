package episode

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/limits"
	"github.com/agon/agon/players"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/referee/record"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/halite"
)

// A file is the part of an episode that is read. Steps are decoded one by one,
// so that a damaged one can be named.
type file struct {
	Name          string
	SchemaVersion int `json:"schema_version"`
	Configuration map[string]any
	Info          struct{ TeamNames []string }
	Steps         []json.RawMessage
	Rewards       []referee.Score
	Statuses      []string
}

// A reader referees an episode while it turns it into a record.
type reader struct {
	game   *rules.Game
	state  rules.State
	record *record.Record
	seats  []referee.SeatResult
}

// Parse reads an episode as a record, and fails where a step does not follow
// from the one before. An episode that stops early gives a record with no result.
func Parse(ctx context.Context, data []byte, bounds limits.Input) (*record.Record, error) {
	episode, err := decode(data, bounds)
	if err != nil {
		return nil, err
	}
	r := &reader{game: halite.Game(), record: &record.Record{Format: record.Format}}
	for number, written := range episode.Steps {
		var step []entry
		if err := json.Unmarshal(written, &step); err != nil || len(step) == 0 {
			return nil, fmt.Errorf("step %d is not a list of each seat's action, reward, observation and status", number)
		}
		if number == 0 {
			err = r.begin(episode, step, bounds)
		} else {
			err = r.play(number-1, step)
		}
		if err == nil {
			err = r.check(step)
		}
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, fmt.Errorf("step %d: %w", number, err)
		}
	}
	if r.state.Over() {
		err = r.finish(episode)
	}
	return r.record, err
}

func decode(data []byte, bounds limits.Input) (*file, error) {
	data, err := record.Expand(data, bounds)
	if err != nil {
		return nil, err
	}
	content, err := text.Decode(data)
	if !strings.Contains(content, `"steps"`) {
		return nil, record.ErrNotRecord
	} else if err != nil {
		return nil, err
	}
	episode := new(file)
	err = json.Unmarshal([]byte(content), episode)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + strings.Count(content[:min(int(syntax.Offset), len(content))], "\n")
		return nil, fmt.Errorf("line %d: the episode is damaged or cut off (%s); fetch it again", line, text.Line(err.Error()))
	}
	mistyped, _ := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case mistyped != nil:
		return nil, fmt.Errorf("this is not a Kaggle episode: it has a JSON %s at %s", text.Line(mistyped.Value), text.Quote(mistyped.Field))
	case err != nil:
		return nil, err
	case episode.Name != "halite":
		return nil, fmt.Errorf("the episode is of %s, and agon reads only those of halite", text.Quote(episode.Name))
	case episode.SchemaVersion > schemaVersion:
		return nil, fmt.Errorf("the episode has schema version %d, and this agon reads up to %d; upgrade agon", episode.SchemaVersion, schemaVersion)
	case len(episode.Steps) == 0:
		return nil, errors.New("the episode has no steps")
	}
	return episode, nil
}

// begin starts from the episode's own board, since its seed may be missing.
func (r *reader) begin(episode *file, first []entry, bounds limits.Input) error {
	position, err := r.position(first)
	if err != nil {
		return err
	}
	given := r.game.Shown(episode.Configuration) // Kaggle's servers add settings of their own
	given["halite"] = position.Halite
	options, err := bounds.Resolver().Resolve(r.game.Options, given)
	if err != nil {
		return err
	}
	names := make([]string, len(first))
	for seat := range names {
		if seat < len(episode.Info.TeamNames) {
			names[seat] = text.NameUpTo(episode.Info.TeamNames[seat], bounds.Name())
		}
		names[seat] = cmp.Or(names[seat], fmt.Sprint("seat", seat))
	}
	header := referee.Header{Game: r.game.Name, Rules: r.game.Version, Options: options}
	if r.state, err = r.game.Start(rules.Config{Names: names, Options: options}); err != nil {
		return err
	}
	for _, name := range referee.Distinct(names, bounds.Name()) {
		header.Seats = append(header.Seats, referee.Identity{Name: name, Kind: "kaggle"})
		r.seats = append(r.seats, referee.SeatResult{Name: name, Conduct: referee.Conduct{Status: players.OK}})
	}
	r.record.Header = header
	return nil
}

func (r *reader) position(step []entry) (*halite.Observation, error) {
	position, err := r.game.DecodeObservation(step[0].Observation)
	if err != nil {
		return nil, fmt.Errorf("seat 0's observation holds no position: %s", text.Line(err.Error()))
	}
	return position.(*halite.Observation), nil
}

func (r *reader) play(turn int, step []entry) error {
	if len(step) != len(r.seats) {
		return fmt.Errorf("it has %d seats, where step 0 has %d", len(step), len(r.seats))
	}
	if r.state.Over() {
		return errors.New("the match is over, but the episode goes on")
	}
	for _, seat := range r.state.Acting() {
		decision := record.Decision{Turn: turn, Seat: seat, Fault: faultOf(step[seat].Status)}
		if decision.Fault != "" {
			decision.Out, decision.Reason = true, "the episode gives it the status "+step[seat].Status
			r.seats[seat].Count(&referee.Decision{Turn: turn, Fault: decision.Fault, Reason: decision.Reason, Out: true})
			r.state.Forfeit(seat)
		} else if err := r.stage(&decision, step[seat].Action); err != nil {
			return fmt.Errorf("seat %d: %w", seat, err)
		}
		r.record.Decisions = append(r.record.Decisions, decision)
	}
	r.state.Advance()
	return nil
}

func (r *reader) stage(decision *record.Decision, written json.RawMessage) error {
	if decision.Action = written; written == nil {
		decision.Action = json.RawMessage("{}")
	}
	action, err := r.game.DecodeAction(decision.Action)
	if err != nil {
		return err
	}
	return r.state.Play(decision.Seat, action)
}

// check holds a step's board, fleets, rewards and statuses to the rules.
func (r *reader) check(step []entry) error {
	theirs, err := r.position(step)
	if err != nil {
		return err
	}
	ours := r.state.Observe(0, rules.NoClock).(*halite.Observation)
	if theirs.Step != ours.Step || len(theirs.Halite) != len(ours.Halite) || len(theirs.Players) != len(ours.Players) {
		return errors.New("its observation has another step, size or number of players")
	}
	for seat, fleet := range ours.Players {
		if err := compareFleets(theirs.Players[seat], fleet); err != nil {
			return fmt.Errorf("seat %d: %w", seat, err)
		}
	}
	for cell, amount := range ours.Halite {
		if theirs.Halite[cell] != amount {
			return fmt.Errorf("cell %d holds %v, but the rules give %v", cell, theirs.Halite[cell], amount)
		}
	}
	for seat, score := range r.state.Scores() {
		if err := r.checkStanding(seat, score, step[seat].Reward, step[seat].Status); err != nil {
			return err
		}
	}
	return nil
}

func compareFleets(theirs, ours halite.Fleet) error {
	sameShip := func(a, b halite.Ship) bool { return a.ID == b.ID && a.Cell == b.Cell && a.Cargo == b.Cargo }
	switch {
	case theirs.Bank != ours.Bank:
		return fmt.Errorf("its bank is %v, but the rules give %v", theirs.Bank, ours.Bank)
	case !slices.Equal(theirs.Yards, ours.Yards):
		return errors.New("its shipyards are not those that the rules give")
	case !slices.EqualFunc(theirs.Ships, ours.Ships, sameShip):
		return errors.New("its ships or their cargo are not those that the rules give")
	}
	return nil
}

func (r *reader) checkStanding(seat int, score float64, reward referee.Score, status string) error {
	if want := statusOf(r.state, seat, r.seats[seat].Status); float64(reward) != score || status != want {
		return fmt.Errorf("seat %d has reward %v and status %s, but the rules give %v and %q",
			seat, reward, text.Quote(status), referee.Score(score), want)
	}
	return nil
}

func (r *reader) finish(episode *file) error {
	scores := r.state.Scores()
	if len(episode.Rewards) != len(scores) || len(episode.Statuses) != len(scores) {
		return errors.New("the episode lacks a final reward or status for each seat")
	}
	for seat, score := range scores {
		if err := r.checkStanding(seat, score, episode.Rewards[seat], episode.Statuses[seat]); err != nil {
			return fmt.Errorf("at the end, %w", err)
		}
	}
	referee.Place(r.seats, r.state)
	r.record.Result = &referee.Result{Game: r.game.Name, Turns: len(episode.Steps) - 1, Seats: r.seats}
	return nil
}
