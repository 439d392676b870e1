package poker

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/agon/agon/rules"
)

func start(t testing.TB, seats int, seed uint64, given map[string]any) *state {
	t.Helper()
	options, err := rules.Resolver{}.Resolve(Game().Options, given)
	if err != nil {
		t.Fatal(err)
	}
	started, err := Game().Start(rules.Config{Names: strings.Split("ABCDEFGHIJKLMNOP", "")[:seats], Options: options, Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	return started.(*state)
}

// turn gives one action, as JSON, to each acting seat: "" loses the turn and "quit" forfeits.
func turn(t testing.TB, s *state, actions ...string) {
	t.Helper()
	if len(actions) != len(s.Acting()) {
		t.Fatalf("seats %v act in phase %s, but the script has %q", s.Acting(), s.phase, actions)
	}
	for i, seat := range s.Acting() {
		switch actions[i] {
		case "":
		case "quit":
			s.Forfeit(seat)
		default:
			if err := play(s, seat, actions[i]); err != nil {
				t.Fatalf("%s: %v", actions[i], err)
			}
		}
	}
	s.Advance()
}

func play(s *state, seat int, written string) error {
	action, err := decodeAction([]byte(written))
	if err != nil {
		return err
	}
	return s.Play(seat, action)
}

func encode(t testing.TB, value any) string {
	t.Helper()
	encoded, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}

const (
	zero   = `{"bid":0}`
	launch = `{"bid":0,"launch":true}`
	join   = `{"join":true}`
	stay   = `{}`
)

// TestRules plays three seats with all chance taken out: asteroids are worth
// nothing, draws give no tech, and missions cannot fail. Each starts with 6 tech,
// so one who flies alone wins floor(sqrt(1.5*6)) = 3.
func TestRules(t *testing.T) {
	type options = map[string]any
	for _, test := range []struct {
		rule    string
		options options
		turns   [][]string
		phase   Phase
		scores  []float64
		ranks   []int  // unchecked if nil
		shown   string // part of seat 0's observation
	}{
		{"business is paid before the first bid", nil, nil, Bidding, []float64{95, 95, 95}, nil, `"last_auction":null,"last_mission":null`},
		{"only the highest bidder pays", nil, [][]string{{`{"bid":3}`, `{"bid":7}`, zero}}, Bidding, []float64{95, 88, 95}, nil, `"price":7,"winners":[1]`},
		{"tied bidders each pay in full", nil, [][]string{{`{"bid":7}`, `{"bid":7}`, zero}}, Bidding, []float64{88, 88, 95}, nil, `"winners":[0,1]`},
		{"zero is a real bid", nil, [][]string{{zero, zero, `{"bid":-1}`}}, Bidding, []float64{95, 95, 95}, nil, `"price":0,"winners":[0,1]`},
		{"nobody wins when all pass", nil, [][]string{{`{"bid":-4}`, "", `{"bid":-1}`}}, Bidding, []float64{95, 95, 95}, nil, `"price":0,"winners":[]`},
		{"fractions are cut toward zero", nil, [][]string{{`{"bid":2.9}`, `{"bid":2}`, `{"bid":-0.9}`}}, Bidding, []float64{93, 93, 95}, nil, `"last_bid":2`},
		{"a bankroll of exactly 0 survives", nil, [][]string{{`{"bid":95}`, zero, zero}}, Bidding, []float64{0, 95, 95}, nil, `"bankroll":0,"debt":0,"out_round":null`},
		{"an overbid bankrupts its maker and voids its launch", nil, [][]string{{`{"bid":96,"launch":true}`, `{"bid":5}`, zero}}, Bidding, []float64{-1, 95, 95}, []int{3, 1, 1}, `"out_round":1`},
		{"a launch needs tech from before the auction", options{"initial_tech": 0, "bid_tech": 1000}, [][]string{{launch, launch, launch}}, Bidding, []float64{95, 95, 95}, nil, `"auction":2,`},
		{"a launch asks the rest to join", nil, [][]string{{zero, launch, zero}}, Joining, []float64{95, 95, 95}, nil, `"auction":1,"base_reward":0,"revealed":[],"launched":true`},
		{"the crew pays and the winner collects", nil, [][]string{{launch, zero, zero}, {stay, ""}}, Bidding, []float64{88, 90, 90}, nil, `"participants":[0],"winner":0,"payoff":3`},
		{"a mission spends the crew's tech", nil, [][]string{{launch, zero, zero}, {stay, stay}}, Bidding, []float64{88, 90, 90}, nil, `"tech":0`},
		{"those who stay keep their tech", nil, [][]string{{zero, launch, zero}, {stay, stay}}, Bidding, []float64{90, 88, 90}, nil, `"tech":6`},
		{"nobody is asked to join when all launch", options{"efficiency": 0}, [][]string{{launch, launch, launch}}, Bidding, []float64{85, 85, 85}, nil, `"round":2,"auction":1`},
		{"the cap ends the auctions with no launch", options{"auction_cap": 2}, [][]string{{zero, zero, zero}, {zero, zero, zero}}, Joining, []float64{95, 95, 95}, nil, `"auction":2,"base_reward":0,"revealed":[],"launched":false`},
		{"max_auctions replaces the cap", options{"auction_cap": 1, "max_auctions": 2}, [][]string{{zero, zero, zero}}, Bidding, []float64{95, 95, 95}, nil, `"auction":2,`},
		{"a crew with no tech pays and wins nothing", options{"initial_tech": 0, "auction_cap": 1}, [][]string{{zero, zero, zero}, {join, stay, stay}}, Bidding, []float64{85, 90, 90}, nil, `"participants":[0],"winner":null`},
		{"a mission bankrupts nobody", options{"rounds": 1, "launch_cost": 200}, [][]string{{launch, zero, zero}, {stay, stay}}, Over, []float64{-102, 95, 95}, []int{3, 1, 1}, `"bankroll":-102,"debt":0,"out_round":null`},
		{"the game ends at once with one player left", nil, [][]string{{`{"bid":99}`, `{"bid":99}`, launch}}, Over, []float64{-4, -4, 95}, []int{2, 2, 1}, `"last_mission":null`},
		{"all can go bankrupt before a decision", options{"initial_bankroll": 4}, nil, Over, []float64{-1, -1, -1}, []int{1, 1, 1}, `"out_round":1`},
		{"a later removal ranks higher whatever the score", nil, [][]string{{"quit", zero, zero}, {`{"bid":500}`, zero}}, Over, []float64{95, -405, 95}, []int{3, 2, 1}, ""},
		{"a forfeit may come while joining", nil, [][]string{{launch, zero, zero}, {"quit", stay}}, Bidding, []float64{88, 95, 90}, []int{2, 3, 1}, `"participants":[0]`},
		{"there are no loans by default", nil, [][]string{{`{"bid":0,"borrow":50}`, zero, zero}}, Bidding, []float64{95, 95, 95}, nil, `"A","bankroll":95,"debt":0`},
		{"a loan stops at the limit and comes before the bid", options{"loan_limit": 30}, [][]string{{`{"bid":120,"borrow":1e99}`, zero, zero}}, Bidding, []float64{-25, 95, 95}, nil, `"bankroll":5,"debt":30,"out_round":null`},
		{"repaying comes before borrowing and stops at the bankroll", options{"loan_limit": 30}, [][]string{{`{"bid":120,"borrow":30}`, zero, zero}, {`{"bid":0,"repay":30,"borrow":2}`, zero, zero}}, Bidding, []float64{-25, 95, 95}, nil, `"bankroll":2,"debt":27`},
		{"interest is rounded up", options{"loan_limit": 30}, [][]string{{`{"bid":0,"borrow":21}`, launch, zero}, {stay, stay}}, Bidding, []float64{88, 88, 90}, nil, `"bankroll":109,"debt":21`},
		{"each of the first auctions reveals one part", options{"reveals": 2}, [][]string{{zero, zero, zero}, {zero, zero, zero}, {zero, zero, zero}}, Bidding, []float64{95, 95, 95}, nil, `"revealed":[0,0]`},
	} {
		t.Run(test.rule, func(t *testing.T) {
			given := options{"initial_bankroll": 100, "initial_tech": 6, "base_tech": 1, "bid_tech": 1, "reward_scale": 0, "failure": 0}
			for name, value := range test.options {
				given[name] = value
			}
			s := start(t, 3, 1, given)
			for _, actions := range test.turns {
				turn(t, s, actions...)
			}
			if s.phase != test.phase || !slices.Equal(s.Scores(), test.scores) {
				t.Errorf("phase %s and scores %v, want %s and %v", s.phase, s.Scores(), test.phase, test.scores)
			}
			if test.ranks != nil && !slices.Equal(s.Ranks(), test.ranks) {
				t.Errorf("ranks %v, want %v", s.Ranks(), test.ranks)
			}
			if shown := encode(t, s.Observe(0, rules.NoClock)); !strings.Contains(shown, test.shown) {
				t.Errorf("%s lacks %s", shown, test.shown)
			}
		})
	}
}

func TestIllegalActionsNameTheirCause(t *testing.T) {
	for written, cause := range map[string]string{
		`null`: "an object", `[3]`: "an object", `{}`: "needs a bid", `{"bid":null}`: "needs a bid", `{"Bid":3}`: "needs a bid",
		`{"join":true}`: "needs a bid", `{"bid":"3"}`: "a number", `{"bid":true}`: "a number",
		`{"bid":1000000001}`: "between", `{"bid":-1e999}`: "between", `{"bid":1,"launch":1}`: "true or false",
		`{"bid":1,"borrow":-1}`: "whole number", `{"bid":1,"repay":0.5}`: "whole number",
	} {
		if err := play(start(t, 2, 1, nil), 0, written); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gave %v, want an error with %q", written, err, cause)
		}
	}
}

func TestOneActionCanAnswerBothPhases(t *testing.T) {
	const both = `{"bid":1,"launch":false,"join":true}`
	s := start(t, 2, 1, map[string]any{"auction_cap": 1})
	turn(t, s, both, both)
	turn(t, s, both, stay)
	if crew := s.public.LastMission.Participants; !slices.Equal(crew, []int{0}) {
		t.Errorf("the crew is %v, want seat 0", crew)
	}
}

func TestChanceFollowsTheRulebook(t *testing.T) {
	const matches = 4000
	var firstWins, failures, lowRewards, tech, hidden float64
	for seed := range uint64(matches) {
		s := start(t, 2, seed, map[string]any{"rounds": 1, "failure": 0.5, "failure_attenuation": 0.5, "bid_tech": 1, "reveals": 1})
		tech += float64(s.seats[0].tech)
		if s.public.BaseReward < 7 {
			lowRewards++
		}
		s.seats[0].tech, s.seats[1].tech = 30, 10
		turn(t, s, launch, launch)
		// F is 0.5 * 0.5 * 40 = 10, and floor(sqrt(1.5 * 50)) is 8.
		if want := s.public.BaseReward + s.hidden[0] + s.hidden[1] + 8; s.public.LastMission.Payoff != want {
			t.Fatalf("seed %d pays %d, want %d", seed, s.public.LastMission.Payoff, want)
		}
		hidden += float64(s.hidden[0] + s.hidden[1])
		switch s.public.LastMission.Winner {
		case 0:
			firstWins++
		case None:
			failures++
		}
	}
	for _, mean := range []struct {
		what              string
		sum, want, within float64
	}{
		{"wins with 30 of 50", firstWins, 0.6, 0.025},
		{"failures with 10 of 50", failures, 0.2, 0.025},
		{"rewards under the scale", lowRewards, 0.5, 0.025},
		{"tech from 0 to 10", tech, 5, 0.15},
		{"hidden reward in two parts, each rounded down", hidden, 7*math.Sqrt(math.E) - 1, 0.6},
	} {
		if got := mean.sum / matches; math.Abs(got-mean.want) > mean.within {
			t.Errorf("%s: mean %.3f, want %.3f", mean.what, got, mean.want)
		}
	}
}

func TestRivalsCannotTellLosingBidsOrWhoLaunched(t *testing.T) {
	seen := func(second, third string) string {
		s := start(t, 3, 5, map[string]any{"initial_tech": 1})
		turn(t, s, `{"bid":9}`, second, third)
		return encode(t, []any{s.Observe(0, rules.NoClock), s.Scene(rules.Seated(0)), s.Scene(rules.Public())})
	}
	if one, other := seen(`{"bid":8,"launch":true}`, zero), seen(`{"bid":-1}`, launch); one != other {
		t.Errorf("the table shows a difference:\n%s\n%s", one, other)
	}
}

func TestScenesShowEachAudienceItsShare(t *testing.T) {
	s := start(t, 3, 5, map[string]any{"initial_tech": 1, "reveals": 2})
	turn(t, s, `{"bid":9,"launch":true}`, zero, zero)
	turn(t, s, stay, stay)
	turn(t, s, zero, `{"bid":2}`, zero)
	all, seated := s.Scene(rules.Omniscient()).(*Scene), s.Scene(rules.Seated(1)).(*Scene)
	if b := all.Breakdown; b.Base+b.Hidden+b.Bonus != all.LastMission.Payoff || len(all.Unrevealed) != 2 || slices.Contains(all.Secrets, nil) {
		t.Errorf("a replay lacks something: %s", encode(t, all))
	}
	if want := []*Secret{nil, {Tech: s.seats[1].tech, LastBid: 2}, nil}; !reflect.DeepEqual(seated.Secrets, want) || seated.Breakdown != nil || seated.Unrevealed != nil {
		t.Errorf("seat 1 sees %s", encode(t, seated))
	}
	kinds := func(scene *Scene) (kinds []EventKind) {
		for _, event := range scene.Events {
			kinds = append(kinds, event.Kind)
		}
		return kinds
	}
	if want := []EventKind{Discovered, Sold, Revealed, Launched, Flew, Mined, Discovered, Sold, Revealed}; !slices.Equal(kinds(seated), want) {
		t.Errorf("events %v, want %v", kinds(seated), want)
	}
	remote := SceneOf(s.Observe(1, rules.NoClock).(*Observation))
	if want := []EventKind{Flew, Mined, Discovered, Sold}; !slices.Equal(kinds(remote), want) {
		t.Errorf("a remote seat's events are %v, want %v", kinds(remote), want)
	}
	if !reflect.DeepEqual(remote.Public, seated.Public) || !reflect.DeepEqual(remote.Secrets, seated.Secrets) {
		t.Errorf("a remote seat sees %s, but a local one %s", encode(t, remote), encode(t, seated))
	}
}

func TestTurnsAllocateNothingAndTheLogIsBounded(t *testing.T) {
	s := start(t, 4, 1, map[string]any{"rounds": 10_000, "initial_bankroll": 1_000_000})
	action := &Action{Bid: 1, Launch: true, Join: true}
	oneTurn := func() {
		for _, seat := range s.Acting() {
			s.Observe(seat, rules.NoClock)
			if err := s.Play(seat, action); err != nil {
				t.Fatal(err)
			}
		}
		s.Advance()
	}
	if allocations := testing.AllocsPerRun(2000, oneTurn); allocations > 0 {
		t.Errorf("a turn allocates %v times", allocations)
	}
	if events := s.Scene(rules.Public()).(*Scene).Events; len(events) != keptEvents || events[keptEvents-1].Round != s.public.Round {
		t.Errorf("the log holds %d events, want the latest %d", len(events), keptEvents)
	}
}

func FuzzDecodeAction(f *testing.F) {
	for _, seed := range []string{launch, join, `{"bid":-2.5e1,"borrow":3,"repay":1e40,"join":true}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		action, err := decodeAction(data)
		if err != nil {
			return
		}
		written := encode(t, action)
		if again, err := decodeAction([]byte(written)); err != nil || encode(t, again) != written {
			t.Errorf("%s reads back as %v, %v", written, again, err)
		}
	})
}

func FuzzDecodeObservation(f *testing.F) {
	s := start(f, 2, 1, map[string]any{"initial_tech": 1})
	turn(f, s, launch, launch)
	f.Add([]byte(encode(f, s.Observe(0, rules.NoClock))))
	f.Add([]byte(`{"public":{"players":[{}],"last_mission":{"winner":7}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if o, err := decodeObservation(data); err == nil {
			if scene := SceneOf(o.(*Observation)); scene.Secrets[scene.Viewer] == nil {
				t.Error("the viewer cannot see its own secrets")
			}
		}
	})
}
