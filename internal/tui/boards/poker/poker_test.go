package poker

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/exp/golden"

	"github.com/agon/agon/internal/testing/boardtest"
	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/poker"
	"github.com/agon/agon/tui/board"
)

type table struct {
	*model
	t     testing.TB
	state rules.State
	seats []board.Seat
	asks  int
}

// sit starts a match, plays some turns and asks the first acting seat.
func sit(t testing.TB, seats, turns int, options rules.Options) *table {
	t.Helper()
	names := []string{"Ada", "山田太郎", "AggressiveLauncher of the Year"}
	for seat := len(names); seat < seats; seat++ {
		names = append(names, fmt.Sprint("bot", seat))
	}
	state, err := poker.Game().Start(rules.Config{Names: names[:seats], Options: options, Seed: 3})
	if err != nil {
		t.Fatal(err)
	}
	b := &table{model: Kit().New(board.Match{}).(*model), t: t, state: state, seats: boardtest.Seats(names[:seats]...)}
	for turn := range turns {
		b.turn(func(seat int) poker.Action {
			return poker.Action{Bid: (seat + turn) % 5, Launch: seat == turn%4, Join: seat%2 == 0, Borrow: seat}
		})
	}
	if state.Over() {
		b.watch(rules.Omniscient())
	} else {
		b.ask(state.Acting()[0])
	}
	return b
}

func (b *table) turn(decide func(seat int) poker.Action) {
	b.t.Helper()
	for _, seat := range b.state.Acting() {
		if err := b.state.Play(seat, decide(seat)); err != nil {
			b.t.Fatal(err)
		}
	}
	b.state.Advance()
}

func (b *table) ask(seat int) board.Reply {
	b.asks++
	return b.Show(boardtest.Asking(b.t, b.state, b.seats, seat, b.asks))
}

func (b *table) watch(audience rules.Audience) board.Reply {
	return b.Show(board.Frame{Scene: b.state.Scene(audience), Audience: audience, Seats: b.seats})
}

func (b *table) text() string { return boardtest.Plain(b, 80, 22) }

func (b *table) click(labels ...string) (action rules.Action) {
	b.t.Helper()
	for _, label := range labels {
		x, y := boardtest.Find(b.t, b.text(), label)
		action = boardtest.Click(b, x, y)
	}
	return action
}

func (b *table) wait(ticks int) {
	for range ticks {
		b.Update(tick{b.reveal})
	}
}

// fly has everyone launch, so that one turn ends the round.
func (b *table) fly() board.Reply {
	b.turn(func(int) poker.Action { return poker.Action{Launch: true} })
	return b.ask(0)
}

func withTech() rules.Options { return rules.Options{"initial_tech": 5} }

func withExtensions() rules.Options {
	return rules.Options{"initial_tech": 5, "loan_limit": 50, "reveals": 2, "max_auctions": 3}
}

func TestEverySizeIsExact(t *testing.T) {
	boardtest.CheckSizes(t, Kit().New(board.Match{}))
	boardtest.CheckSizes(t, sit(t, 16, 20, withExtensions()))
	boardtest.CheckSizes(t, sit(t, 7, 9, rules.Options{"initial_bankroll": 0}))
	b := sit(t, 3, 0, withTech())
	b.fly()
	for _, ticks := range []int{flightTicks / 2, flightTicks} {
		b.wait(ticks)
		boardtest.CheckSizes(t, b)
	}
	b.preview = true
	boardtest.CheckSizes(t, b)
}

func TestLayout(t *testing.T) {
	replay := sit(t, 4, 20, nil)
	replay.watch(rules.Omniscient())
	for name, b := range map[string]*table{
		"join": sit(t, 5, 20, nil), "bid": sit(t, 8, 21, nil), "loans": sit(t, 16, 20, withExtensions()), "replay": replay,
	} {
		t.Run(name, func(t *testing.T) { golden.RequireEqual(t, b.text()) })
	}
}

func TestKeysAndMouseMakeTheSameBids(t *testing.T) {
	for _, c := range []struct {
		keys, clicks []string
		want         poker.Action
	}{
		{[]string{"enter"}, []string{"[Bid 0]"}, poker.Action{}},
		{[]string{"2", "l", "enter"}, []string{"+    [", "+    [", "[ ] Launch", "[Bid 2 and launch]"}, poker.Action{Bid: 2, Launch: true}},
		{[]string{"x"}, []string{"[Pass]"}, poker.Action{Bid: poker.Pass}},
		{[]string{"down", "down", "enter"}, []string{"−", "[Pass]"}, poker.Action{Bid: poker.Pass}},
		{[]string{"tab", "up", "enter"}, []string{"+    Repay", "[Bid 0]"}, poker.Action{Borrow: 1}},
	} {
		b := sit(t, 3, 0, withExtensions())
		if got := boardtest.Press(b, c.keys...); got != c.want {
			t.Errorf("keys %q: got %+v, want %+v", c.keys, got, c.want)
		}
		if again := boardtest.Press(b, "enter"); again != nil {
			t.Errorf("keys %q: answered twice", c.keys)
		}
		b.ask(0)
		if got := b.click(c.clicks...); got != c.want {
			t.Errorf("clicks %q: got %+v, want %+v", c.clicks, got, c.want)
		}
	}
}

func TestKeysAndMouseJoinAlike(t *testing.T) {
	b := sit(t, 3, 1, withTech())
	for _, c := range []struct {
		keys  []string
		click string
		join  bool
	}{
		{[]string{"y"}, "[Join", true}, {[]string{"n"}, "[Stay", false},
		{[]string{"left", "enter"}, "[Join", true}, {[]string{"enter"}, "[Stay", false},
	} {
		b.ask(1)
		pressed := boardtest.Press(b, c.keys...)
		b.ask(1)
		if clicked := b.click(c.click); pressed != poker.Join(c.join) || clicked != pressed {
			t.Errorf("%q gave %+v, and %q gave %+v", c.keys, pressed, c.click, clicked)
		}
	}
}

func TestAmountsStayWithinTheRules(t *testing.T) {
	b := sit(t, 2, 0, withExtensions())
	boardtest.Press(b, slices.Repeat([]string{"9"}, 30)...)
	boardtest.Find(t, b.text(), "bankrupts you")
	got := boardtest.Press(b, "backspace", "tab", "9", "9", "tab", "7", "enter")
	if want := (poker.Action{Bid: poker.MaxBid / 10, Borrow: 50}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestNoLaunchWithoutTech(t *testing.T) {
	b := sit(t, 2, 0, rules.Options{"base_tech": 1})
	boardtest.Press(b, "l")
	boardtest.Find(t, b.text(), "need tech")
	if got := boardtest.Press(b, "enter"); got != (poker.Action{}) {
		t.Errorf("got %+v", got)
	}
}

func TestEnterTakesTheHint(t *testing.T) {
	b, hint := sit(t, 2, 0, withTech()), poker.Action{Bid: 7, Launch: true}
	frame := b.frame
	frame.Ask.Hint = &hint
	b.Show(frame)
	boardtest.Find(t, b.text(), "Hint: bid 7 and launch")
	if got := boardtest.Press(b, "enter"); got != hint {
		t.Errorf("got %+v, want %+v", got, hint)
	}
}

func TestNoSecretOutlivesItsViewer(t *testing.T) {
	b := sit(t, 2, 0, rules.Options{"initial_tech": 4321, "base_tech": 1, "bid_tech": 1})
	b.turn(func(seat int) poker.Action { return poker.Action{Bid: 617 + 100*seat} })
	b.ask(0)
	for _, secret := range []string{"4321", "617"} {
		boardtest.Find(t, b.text(), secret)
	}
	boardtest.Press(b, "8", "6", "4", "2", "l")
	hidden := func(secrets ...string) {
		t.Helper()
		view := b.text() + boardtest.Plain(b, 160, 46)
		for _, secret := range secrets {
			if strings.Contains(view, secret) {
				t.Errorf("%q shows in\n%s", secret, view)
			}
		}
	}
	b.watch(rules.Public())
	hidden("4321", "617", "8642", "[x]")
	b.ask(1)
	hidden("617", "8642", "[x]")

	b.ask(0)
	b.fly()
	boardtest.Find(t, b.text(), "4321")
	b.ask(1)
	hidden("4321", "617")
}

func TestAMissionIsRevealedInOrder(t *testing.T) {
	b := sit(t, 3, 0, rules.Options{"initial_tech": 5, "failure": 0.0})
	if reply := b.fly(); reply.Cmd == nil || reply.Hold == 0 {
		t.Fatal("no reveal began")
	}
	if view := b.text(); !strings.Contains(view, "in flight") || strings.Contains(view, "mined") || !strings.Contains(view, "Round 1/") {
		t.Errorf("in flight:\n%s", view)
	}
	b.wait(flightTicks)
	boardtest.Find(t, b.text(), fmt.Sprint("mined +", b.scene.LastMission.Payoff))
	if again := b.Show(b.frame); again.Cmd != nil {
		t.Error("a repeated frame began the reveal again")
	}
	b.wait(resultTicks)
	boardtest.Find(t, b.text(), "Round 2/")
}

func TestTheKeyThatSkipsARevealDoesNotBid(t *testing.T) {
	b := sit(t, 2, 0, withTech())
	b.fly()
	stale := tick{b.reveal}
	if got := boardtest.Press(b, "enter"); got != nil {
		t.Errorf("it bid %+v", got)
	}
	if b.Update(stale).Cmd != nil || boardtest.Press(b, "enter") == nil {
		t.Error("the reveal went on")
	}
}

func TestARemoteSeatKeepsALogAndChart(t *testing.T) {
	b, scenes := sit(t, 2, 0, withTech()), Kit().Scenes(players.Start{})
	var scene *poker.Scene
	for turn := range 6 {
		b.turn(func(int) poker.Action { return poker.Action{Bid: turn, Launch: turn%2 == 1} })
		scene = scenes(b.state.Observe(0, rules.NoClock)).(*poker.Scene)
	}
	var prices []int
	for _, event := range scene.Events {
		if event.Kind == poker.Sold {
			prices = append(prices, event.Amount)
		}
	}
	if !slices.Equal(prices, []int{0, 1, 2, 3, 4, 5}) || len(scene.History[0]) != scene.Round {
		t.Errorf("in round %d the prices are %v and the history is %v", scene.Round, prices, scene.History)
	}
}

func TestRandomInputGivesOnlyLegalActions(t *testing.T) {
	b := sit(t, 4, 0, withExtensions())
	boardtest.Monkey(t, b, b.state, b.seats, 60)
}

func BenchmarkView(b *testing.B) { boardtest.BenchmarkView(b, sit(b, 6, 200, nil)) }
