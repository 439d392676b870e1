package referee_test

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/agon/agon/internal/games"
	"github.com/agon/agon/players"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/rules"
)

// A puppet plays at random, but for what a test overrides.
type puppet struct {
	players.Player
	hello    players.Hello
	startErr error
	// act, unless nil, replaces the nth decision, counted from 0.
	act func(ctx context.Context, n int, legal rules.Action) (rules.Action, error)

	start    players.Start
	turns    []players.Turn
	refusals int
	ended    bool
	closed   bool
}

func (p *puppet) Start(ctx context.Context, start players.Start) (players.Hello, error) {
	p.start = start
	_, err := p.Player.Start(ctx, start)
	return p.hello, errors.Join(err, p.startErr)
}

func (p *puppet) Act(ctx context.Context, turn players.Turn) (rules.Action, error) {
	p.turns = append(p.turns, turn)
	action, err := p.Player.Act(ctx, turn)
	if p.act != nil {
		return p.act(ctx, len(p.turns)-1, action)
	}
	return action, err
}

func (p *puppet) Judged(refusal error) {
	if refusal != nil {
		p.refusals++
	}
}
func (p *puppet) End(players.End) { p.ended = true }
func (p *puppet) Close() error    { p.closed = true; return nil }

func table(t testing.TB, name string, options rules.Options, seats int) (referee.Config, []*puppet) {
	game, err := games.Catalog().Find(name)
	if err != nil {
		t.Fatal(err)
	}
	random, _ := game.Strategy("random")
	config := referee.Config{Game: game.Game, Options: options, Seed: 7, Time: &rules.Limits{}}
	puppets := make([]*puppet, seats)
	for i := range puppets {
		puppets[i] = &puppet{Player: random.Player(nil)}
		config.Seats = append(config.Seats, referee.Seat{Player: puppets[i], Name: "bot"})
	}
	return config, puppets
}

func play(t testing.TB, config referee.Config) referee.Result {
	t.Helper()
	result, err := referee.Play(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

type journal struct {
	game      *rules.Game
	decisions []referee.Decision
}

func (*journal) Began(referee.Header) {}
func (*journal) Ended(referee.Result) {}
func (j *journal) Decided(d *referee.Decision) {
	kept := *d
	encoded, _ := json.Marshal(d.Action)
	kept.Action, _ = j.game.DecodeAction(encoded)
	j.decisions = append(j.decisions, kept)
}

func TestFaultTable(t *testing.T) {
	short := map[string]rules.Options{
		"gopher": nil, "dodo": nil, "poker": {"rounds": 20}, "lighthouses": {"rounds": 20}, "halite": {"episodeSteps": 20},
	}
	for name, options := range short {
		for _, status := range []players.Status{players.Illegal, players.Timeout, players.Crashed, players.Disconnected, players.Protocol} {
			t.Run(name+"/"+string(status), func(t *testing.T) {
				config, puppets := table(t, name, options, 2)
				puppets[0].act = func(_ context.Context, n int, legal rules.Action) (rules.Action, error) {
					if n == 1 {
						return nil, players.Faultf(status, "on purpose")
					}
					return legal, nil
				}
				seat := play(t, config).Seats[0]
				want := status
				if (name == "poker" || name == "lighthouses") && (status == players.Illegal || status == players.Timeout) {
					want = players.OK
				}
				if seat.Status != want || seat.Faults == 0 || (want != players.OK) != (seat.Reason == "on purpose") {
					t.Errorf("got %+v, want status %s", seat, want)
				}
				if askedAgain := len(puppets[0].turns) > 2; askedAgain != (want == players.OK) {
					t.Errorf("it was asked %d times", len(puppets[0].turns))
				}
				if !puppets[0].ended || !puppets[0].closed {
					t.Error("it was not told the end and closed")
				}
			})
		}
	}
}

func TestTenTimeoutsInARowPutASeatOut(t *testing.T) {
	config, puppets := table(t, "lighthouses", rules.Options{"rounds": 50}, 2)
	puppets[0].act = func(_ context.Context, n int, legal rules.Action) (rules.Action, error) {
		if n == 9 { // one reply in time starts the count again
			return legal, nil
		}
		return nil, players.Faultf(players.Timeout, "late")
	}
	seat := play(t, config).Seats[0]
	if len(puppets[0].turns) != 20 || seat.Status != players.Timeout || !strings.Contains(seat.Reason, "10 times in a row") {
		t.Errorf("asked %d times, with result %+v", len(puppets[0].turns), seat)
	}
}

func TestAPersonIsAskedAgainAndHasNoLimit(t *testing.T) {
	config, puppets := table(t, "gopher", nil, 2)
	config.Time = nil
	puppets[0].hello.Person = true
	puppets[0].act = func(_ context.Context, n int, legal rules.Action) (rules.Action, error) {
		if n < 3 {
			return "nonsense", nil
		}
		return legal, nil
	}
	if seat := play(t, config).Seats[0]; seat.Status != players.OK || seat.Faults != 0 || puppets[0].refusals != 3 {
		t.Errorf("got %+v after %d refusals", seat, puppets[0].refusals)
	}
	if person, bot := puppets[0].turns[0], puppets[1].turns[0]; person.Time != 0 || bot.Time != 150*time.Second {
		t.Errorf("the person has %v and the bot %v", person.Time, bot.Time)
	}
}

func TestTheBankIsChargedBeyondTheFreeTime(t *testing.T) {
	for free, charged := range map[time.Duration]bool{0: true, time.Minute: false} {
		config, puppets := table(t, "gopher", nil, 2)
		config.Time = &rules.Limits{Clock: time.Hour, Free: free}
		puppets[0].act = func(_ context.Context, _ int, legal rules.Action) (rules.Action, error) {
			time.Sleep(time.Millisecond)
			return legal, nil
		}
		play(t, config)
		second := puppets[0].turns[1]
		if second.Clock <= time.Hour-time.Millisecond != charged || second.Time != second.Clock+free {
			t.Errorf("with %v free, the second turn has %v of a bank of %v", free, second.Time, second.Clock)
		}
	}
}

func TestALateStrategyLosesOnTime(t *testing.T) {
	config, puppets := table(t, "dodo", nil, 2)
	config.Time = &rules.Limits{Move: time.Millisecond}
	puppets[0].hello.InProcess = true
	puppets[0].act = func(_ context.Context, _ int, legal rules.Action) (rules.Action, error) {
		time.Sleep(2 * time.Millisecond)
		return legal, nil
	}
	if seat := play(t, config).Seats[0]; seat.Status != players.Timeout || seat.Rank != 2 {
		t.Errorf("got %+v", seat)
	}
}

func TestAStrategysPanicEndsOnlyItsSeat(t *testing.T) {
	config, _ := table(t, "poker", rules.Options{"rounds": 5}, 3)
	config.Seats[0].Player = players.Strategy{New: func(players.Start, rules.Options) (players.Mover, error) {
		return players.MoverFunc(func(context.Context, players.Turn) rules.Action { panic("oh no") }), nil
	}}.Player(nil)
	result := play(t, config)
	if seat := result.Seats[0]; seat.Status != players.Crashed || !strings.Contains(seat.Reason, "oh no") || result.Turns < 5 {
		t.Errorf("got %+v", result)
	}
}

func TestSimultaneousSeatsAreAskedTogether(t *testing.T) {
	config, puppets := table(t, "halite", rules.Options{"episodeSteps": 2}, 4)
	var asked sync.WaitGroup
	asked.Add(len(puppets))
	for _, p := range puppets {
		p.act = func(_ context.Context, _ int, legal rules.Action) (rules.Action, error) {
			asked.Done()
			asked.Wait() // for ever, if they are asked one by one
			return legal, nil
		}
	}
	if result := play(t, config); result.Turns != 1 {
		t.Errorf("%d turns", result.Turns)
	}
}

func TestNames(t *testing.T) {
	config, puppets := table(t, "poker", rules.Options{"rounds": 1}, 5)
	puppets[0].hello.Name = "ada"
	config.Seats[1].Name, config.Seats[1].Named, puppets[1].hello.Name = "Ada", true, "ignored"
	puppets[2].hello.Name = "\x1b[31mred\x1b]0;title\a\n" + strings.Repeat("x", 50)
	var names []string
	for _, seat := range play(t, config).Seats {
		names = append(names, seat.Name)
	}
	if want := []string{"ada-2", "Ada", "red " + strings.Repeat("x", 28), "bot", "bot-2"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}

func TestASeatIsToldNoSecret(t *testing.T) {
	config, puppets := table(t, "lighthouses", rules.Options{"rounds": 1}, 2)
	play(t, config)
	first, second := puppets[0].start, puppets[1].start
	if first.Options.Has("map") || !first.Options.Has("rounds") || first.Seed == config.Seed || first.Seed == second.Seed {
		t.Errorf("options %v, seeds %d and %d", first.Options, first.Seed, second.Seed)
	}
}

func TestASeatThatCannotStart(t *testing.T) {
	config, puppets := table(t, "gopher", nil, 2)
	puppets[1].startErr = errors.New("no such program")
	_, err := referee.Play(t.Context(), config)
	if failure, ok := errors.AsType[*referee.StartError](err); !ok || failure.Seat != 1 || len(puppets[0].turns) > 0 || !puppets[0].closed {
		t.Errorf("got %v, and the other seat is %+v", err, puppets[0])
	}
	config.ForfeitAbsent = true
	if seat := play(t, config).Seats[1]; seat.Status != players.Crashed || seat.Rank != 2 || !strings.Contains(seat.Reason, "no such program") {
		t.Errorf("got %+v", seat)
	}
}

func TestCancellingAbandonsTheMatch(t *testing.T) {
	config, puppets := table(t, "gopher", nil, 2)
	ctx, cancel := context.WithCancel(t.Context())
	puppets[1].act = func(ctx context.Context, _ int, _ rules.Action) (rules.Action, error) {
		cancel()
		return nil, ctx.Err()
	}
	match, _ := referee.New(config)
	if _, err := match.Run(ctx); !errors.Is(err, context.Canceled) || match.Progress().Phase != referee.Abandoned || puppets[0].ended || !puppets[0].closed {
		t.Errorf("got %v in phase %v", err, match.Progress().Phase)
	}
}

func TestAnOpeningIsPlayedUnasked(t *testing.T) {
	config, _ := table(t, "dodo", nil, 2)
	first := &journal{game: config.Game}
	config.Observers = []referee.Observer{first}
	want := play(t, config)

	config, puppets := table(t, "dodo", nil, 2)
	config.Opening = first.decisions
	if got := play(t, config); !reflect.DeepEqual(got, want) || len(puppets[0].turns) > 0 {
		t.Errorf("got %+v, want %+v", got, want)
	}
	config.Opening = first.decisions[1:]
	if _, err := referee.Play(t.Context(), config); err == nil {
		t.Error("an opening that starts with Blue was accepted")
	}
}

func TestALogIsBoundedButKeepsItsLastWords(t *testing.T) {
	config, puppets := table(t, "gopher", nil, 2)
	if err := config.Limits.Set("log=1KiB"); err != nil {
		t.Fatal(err)
	}
	puppets[0].act = func(context.Context, int, rules.Action) (rules.Action, error) {
		for range 1000 {
			puppets[0].start.Log("\x1b[2Jnoise")
		}
		puppets[0].start.Log("KeyError: 'legal'")
		return nil, players.Faultf(players.Crashed, "it exited")
	}
	match, _ := referee.New(config)
	result, _ := match.Run(t.Context())
	lines := match.Log(0, 0)
	if len(lines) > 40 || lines[0].Text != "noise" || !strings.Contains(lines[len(lines)-1].Text, `"log" limit`) {
		t.Errorf("the log is %v", lines)
	}
	if reason := result.Seats[0].Reason; !strings.HasSuffix(reason, "KeyError: 'legal'") {
		t.Errorf("the reason is %q", reason)
	}
}

func TestWatchingChangesNothing(t *testing.T) {
	for _, game := range games.Catalog() {
		options := map[string]rules.Options{
			"life": {"iterations": 30}, "lighthouses": {"rounds": 50}, "halite": {"episodeSteps": 40}, "poker": {"rounds": 20},
		}[game.Name]
		config, _ := table(t, game.Name, options, 2)
		want := play(t, config)

		config, _ = table(t, game.Name, options, 2)
		config.Threads = 4
		match, _ := referee.New(config)
		watched := make(chan referee.Result)
		go func() {
			for {
				snapshot := match.Snapshot()
				if snapshot.State.Scene(rules.Omniscient()); snapshot.Result != nil {
					watched <- *snapshot.Result
					return
				}
			}
		}()
		if _, err := match.Run(t.Context()); err != nil {
			t.Fatal(err)
		}
		if got := <-watched; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", game.Name, got, want)
		}
	}
}
