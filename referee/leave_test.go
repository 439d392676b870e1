package referee_test

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/agon/agon/limits"
	"github.com/agon/agon/players"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/referee/record"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/gopher"
	"github.com/agon/agon/rules/life"
	"github.com/agon/agon/rules/lighthouses"
	"github.com/agon/agon/rules/poker"
)

func crashAt(decision int) func(context.Context, int, rules.Action) (rules.Action, error) {
	return func(_ context.Context, n int, legal rules.Action) (rules.Action, error) {
		if n == decision {
			return nil, players.Faultf(players.Crashed, "it exited")
		}
		if action, isLife := legal.(life.Action); isLife {
			return life.Action{Cells: action.Cells}, nil // it does not wait
		}
		return legal, nil
	}
}

// places gives each seat's rank and status, once the match's record has been verified.
func places(t *testing.T, config referee.Config, begun func(*referee.Match)) (string, referee.Result) {
	t.Helper()
	var written bytes.Buffer
	config.Observers = []referee.Observer{record.NewWriter(&written)}
	match, err := referee.New(config)
	if begun != nil {
		begun(match)
	}
	result, failure := match.Run(t.Context())
	stored, parsing := record.Parse(written.Bytes(), limits.Input{})
	if err := cmp.Or(err, failure, parsing); err != nil {
		t.Fatal(err)
	}
	replay, err := record.Open(t.Context(), stored, config.Game, limits.Input{})
	if err != nil {
		t.Fatalf("%v in\n%s", err, &written)
	}
	config.Opening, config.Observers = replay.Decisions, nil
	if again, err := referee.Play(t.Context(), config); err != nil || !reflect.DeepEqual(again, result) {
		t.Errorf("as an opening the match gives %+v, %v, and not %+v", again, err, result)
	}
	var words []string
	for _, seat := range result.Seats {
		words = append(words, fmt.Sprint(seat.Rank, " ", seat.Status))
	}
	return strings.Join(words, ", "), result
}

func TestASeatThatIsOutRanksBelowAllWhoStayed(t *testing.T) {
	config, puppets := table(t, "life", rules.Options{"iterations": 20}, 4)
	puppets[0].act = crashAt(3)
	puppets[1].act = crashAt(9)
	puppets[2].act = func(context.Context, int, rules.Action) (rules.Action, error) { return life.Action{}, nil }
	got, result := places(t, config, nil)
	if want := "4 crashed, 3 crashed, 2 ok, 1 ok"; got != want || result.Seats[0].Score <= result.Seats[2].Score {
		t.Errorf("got %s, want %s, in %+v", got, want, result)
	}
}

func TestSeatsThatNeverStartedShareLastPlaceAndNeitherWins(t *testing.T) {
	for _, c := range []struct {
		game  string
		seats int
		want  string
	}{
		{"gopher", 2, "2 crashed, 2 crashed"}, {"lighthouses", 2, "2 crashed, 2 crashed"},
		{"poker", 3, "2 crashed, 2 crashed, 1 ok"}, {"halite", 4, "3 crashed, 3 crashed, 1 ok, 2 crashed"},
	} {
		config, puppets := table(t, c.game, nil, c.seats)
		config.ForfeitAbsent = true
		puppets[0].startErr, puppets[1].startErr = errors.New("no such program"), players.Faultf(players.Crashed, "it exited")
		if c.seats == 4 {
			puppets[3].act = crashAt(0)
		}
		if got, result := places(t, config, nil); got != c.want || c.game == "gopher" && result.Seats[1].Score != 0 {
			t.Errorf("%s: got %s, want %s, in %+v", c.game, got, c.want, result)
		}
	}
}

func TestLeavingOnTheRivalsTurnLosesAtOnce(t *testing.T) {
	for want, leave := range map[string]func(*referee.Match, *puppet){
		"2 disconnected, 1 ok": func(m *referee.Match, _ *puppet) { m.Dismiss(0, players.Disconnected, "resigned") },
		"2 crashed, 1 ok":      func(_ *referee.Match, p *puppet) { p.start.Leave(players.Faultf(players.Crashed, "it exited")) },
	} {
		config, puppets := table(t, "gopher", nil, 2)
		got, result := places(t, config, func(m *referee.Match) {
			puppets[1].act = func(ctx context.Context, _ int, _ rules.Action) (rules.Action, error) {
				leave(m, puppets[0])
				<-ctx.Done()
				return nil, players.Faultf(players.Timeout, "it thought for ever")
			}
		})
		if got != want || result.Turns != 2 || result.Seats[1].Score != 1 {
			t.Errorf("got %s, want %s, in %+v", got, want, result)
		}
	}
}

func TestWhoLeftFirstIsLastThoughTheOtherWasAskedFirst(t *testing.T) {
	config, puppets := table(t, "lighthouses", rules.Options{"rounds": 9}, 3)
	got, _ := places(t, config, func(m *referee.Match) {
		puppets[1].act = func(_ context.Context, _ int, legal rules.Action) (rules.Action, error) {
			m.Dismiss(0, players.Disconnected, "left")
			return legal, nil
		}
		puppets[2].act = crashAt(0)
	})
	if want := "3 disconnected, 1 ok, 2 crashed"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestABotThatWillNotBeAskedAgainMayExit(t *testing.T) {
	exit := players.Faultf(players.Crashed, "it exited with status 0")
	for name, c := range map[string]struct {
		options rules.Options
		last    int          // the number of its last decision
		action  rules.Action // in place of that one
	}{
		"life":        {rules.Options{"iterations": 9}, 0, life.Action{Cells: [][2]int{{1, 1}, {1, 2}, {2, 1}, {2, 2}}, Wait: 99}},
		"poker":       {rules.Options{"rounds": 9}, 0, poker.Action{Bid: 5000}},
		"lighthouses": {rules.Options{"rounds": 3}, 2, lighthouses.Action{Command: lighthouses.Pass}},
	} {
		config, puppets := table(t, name, c.options, 3)
		puppets[0].act = func(_ context.Context, n int, legal rules.Action) (rules.Action, error) {
			if n < c.last {
				return legal, nil
			}
			puppets[0].start.Leave(exit)
			return c.action, nil
		}
		if got, result := places(t, config, nil); result.Seats[0].Out() || result.Seats[0].Faults > 0 {
			t.Errorf("%s: %s", name, got)
		}
	}
}

// A brokenState panics in one of its methods.
type brokenState struct {
	rules.State
	method string
}

func (s brokenState) fail(method string) {
	if method == s.method {
		panic("a bug in " + method)
	}
}

func (s brokenState) Observe(seat int, bank time.Duration) rules.Observation {
	s.fail("Observe")
	return s.State.Observe(seat, bank)
}

func (s brokenState) Play(seat int, action rules.Action) error {
	s.fail("Play")
	return s.State.Play(seat, action)
}

func (s brokenState) Setup(int) any { s.fail("Setup"); return nil }
func (s brokenState) Advance()      { s.fail("Advance"); s.State.Advance() }

func TestABugInTheRulesIsChargedToNobody(t *testing.T) {
	for _, name := range []string{"gopher", "halite"} {
		for _, method := range []string{"Setup", "Observe", "Play", "Advance", "DecodeAction"} {
			config, puppets := table(t, name, nil, 2)
			sound := config.Game.New
			config.Game.New = func(config rules.Config) (rules.State, error) {
				state, err := sound(config)
				return brokenState{state, method}, err
			}
			puppets[0].act = func(_ context.Context, _ int, legal rules.Action) (rules.Action, error) {
				brokenState{method: method}.fail("DecodeAction") // as an adapter calls it
				return legal, nil
			}
			_, err := referee.Play(t.Context(), config)
			if !errors.As(err, new(*referee.BugError)) || !strings.Contains(err.Error(), method) || puppets[1].ended || !puppets[1].closed {
				t.Errorf("%s, %s: got %v", name, method, err)
			}
		}
	}
}

func TestASeatIsToldOfTheOpeningButNotOfARivalsSecrets(t *testing.T) {
	for name, want := range map[string]string{"dodo": "[0 1]", "poker": "[1]"} {
		config, _ := table(t, name, nil, 2)
		first := &journal{game: config.Game}
		config.Observers = []referee.Observer{first}
		play(t, config)
		config, puppets := table(t, name, nil, 2)
		config.Opening = first.decisions[:2]
		play(t, config)
		var movers []int
		for _, move := range puppets[1].start.Opening {
			movers = append(movers, move.Seat)
		}
		if fmt.Sprint(movers) != want {
			t.Errorf("%s: seat 1 is told the moves of %v", name, movers)
		}
	}
}

func TestASeatByHandNeedsItsAction(t *testing.T) {
	match, _ := referee.New(referee.Config{Game: gopher.Game(), Seats: make([]referee.Seat, 2)})
	defer match.Close()
	_, early := match.Step(nil)
	_, err := match.Begin(t.Context())
	if _, missing := match.Step(nil); early == nil || err != nil || missing == nil || match.Progress().Turn != 0 {
		t.Errorf("got %v, %v and %v", early, err, missing)
	}
}
