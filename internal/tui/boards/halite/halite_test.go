package halite

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/agon/agon/internal/testing/boardtest"
	"github.com/agon/agon/players"
	strategies "github.com/agon/agon/players/halite"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/halite"
	"github.com/agon/agon/tui/board"
)

// A table is a match in which a person at the board has seat 0, and the other
// seat holds.
type table struct {
	*testing.T
	board.Board
	state rules.State
	asks  int
}

func sit(t *testing.T, options rules.Options) *table {
	game := halite.Game()
	state, err := game.Start(rules.Config{Names: make([]string, 2), Options: options, Seed: 3})
	if err != nil {
		t.Fatal(err)
	}
	at := &table{T: t, state: state, Board: Kit().New(board.Match{Game: game, Options: state.Options(), Strategies: strategies.Strategies()})}
	at.ask()
	return at
}

func (t *table) frame() board.Frame {
	t.asks++
	frame := boardtest.Asking(t, t.state, boardtest.Seats("Ada", "Bo"), 0, t.asks)
	frame.Ask.Start = players.Start{Options: t.state.Options()}
	return frame
}

func (t *table) ask() { t.settle(t.Show(t.frame())) }

// settle runs a reply's commands, as the app would.
func (t *table) settle(reply board.Reply) rules.Action {
	for reply.Cmd != nil {
		reply = t.Update(reply.Cmd())
	}
	return reply.Action
}

func (t *table) press(keys ...string) (action rules.Action) {
	for _, name := range keys {
		action = t.settle(t.Update(boardtest.Key(name)))
	}
	return action
}

// turn presses keys, ends the turn, and gives the action as JSON.
func (t *table) turn(keys ...string) string {
	t.Helper()
	action := t.press(append(keys, "enter")...)
	if err := t.state.Play(0, action); err != nil {
		t.Fatal(err)
	}
	t.state.Advance()
	t.ask()
	return string(action.(halite.Action).AppendJSON(nil))
}

func (t *table) fleet() halite.Fleet {
	return t.state.Observe(0, rules.NoClock).(*halite.Observation).Players[0]
}

func (t *table) expect(got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("want %q in\n%s", want, got)
	}
}

func (t *table) screen() string { return boardtest.Plain(t.Board, 80, 22) }

func TestEverySizeIsFilled(t *testing.T) {
	boardtest.CheckSizes(t, Kit().New(board.Match{}))
	for _, size := range []int{2, 21, 50} {
		at := sit(t, rules.Options{"size": size})
		at.turn()
		at.turn()
		boardtest.CheckSizes(t, at.Board)
	}
}

func TestThePilotSteersWhatThePersonDoesNot(t *testing.T) {
	at := sit(t, nil)
	at.expect(at.screen(), "convert, as suggested")
	at.expect(at.turn("d"), `{"0-1":"EAST"}`)
	at.expect(at.turn("w", "backspace"), `{"0-1":"CONVERT"}`)
	at.expect(at.turn("b"), `{}`)
	at.expect(at.turn(), `{"2-1":"SPAWN"}`)
	at.expect(at.turn("x"), `{}`) // the pilot must not spawn under the held ship
	at.press("x", "b")
	at.expect(at.screen(), "would collide")
	at.press("backspace", "o", "o", "o", "o")
	at.expect(at.screen(), "pilot: off")
	at.expect(at.turn(), `{}`)
}

func TestThePilotsShipsGiveWay(t *testing.T) {
	at := sit(t, nil)
	at.turn()
	for turn := range 40 {
		at.turn("tab", []string{"w", "a", "s", "d", "x"}[turn%5])
	}
	facts := at.state.Facts(0, nil)
	if lost := facts[slices.IndexFunc(facts, func(f rules.Fact) bool { return f.Name == "ships_lost" })]; lost.Value > 0 || len(at.fleet().Ships) < 5 {
		t.Errorf("facts: %v", facts)
	}
}

func TestAShipSentWithTheMouseSailsThereAndStays(t *testing.T) {
	at := sit(t, nil)
	start := at.fleet().Ships[0].Cell
	x, y := boardtest.Find(t, at.screen(), "⌂ .")
	boardtest.Click(at.Board, x, y)
	if !at.Capturing() {
		t.Fatalf("no ship was picked at %d,%d:\n%s", x, y, at.screen())
	}
	boardtest.Click(at.Board, x+4, y-1)
	at.expect(at.screen(), goalSign)
	for range 5 {
		at.turn()
	}
	if got, want := at.fleet().Ships[0].Cell, start-21+2; got != want {
		t.Errorf("the ship is on %d, want %d", got, want)
	}
	at.expect(at.screen(), fmt.Sprint("#", start-21+2))
}

func TestAnOrderThatCannotBePaidIsExplained(t *testing.T) {
	at := sit(t, rules.Options{"convertCost": 5200})
	at.press("c")
	at.expect(at.screen(), "200 short")
	at.press("left", "w")
	at.expect(at.screen(), "No ship of yours")
}

func TestATurnEndedEarlyWaitsForThePilot(t *testing.T) {
	at := sit(t, nil)
	pending := at.Show(at.frame())
	if early := at.press("enter"); early != nil {
		t.Errorf("it answered %v before the pilot did", early)
	}
	at.expect(fmt.Sprint(at.settle(pending)), "CONVERT")
}

func TestRunningEndsTurnsUntilAKey(t *testing.T) {
	at := sit(t, nil)
	if at.press("r") == nil || at.settle(at.Show(at.frame())) == nil {
		t.Error("turns do not end by themselves")
	}
	pending := at.Show(at.frame())
	if at.press("x"); at.settle(pending) != nil {
		t.Error("a key did not stop the run")
	}
}

func TestACollisionIsMarkedAndInspected(t *testing.T) {
	at := sit(t, rules.Options{"size": 4, "startingHalite": 0})
	at.turn("d")
	at.expect(at.screen(), wreckSign)
	at.press("right")
	at.expect(at.screen(), "sunk with 0 ◆ Bo")
}

func TestScenesOfARemoteSeatOwnTheirMemory(t *testing.T) {
	at := sit(t, nil)
	build := Kit().Scenes(players.Start{Options: at.state.Options()})
	first := build(at.state.Observe(0, rules.NoClock)).(*halite.Scene)
	at.turn()
	second := build(at.state.Observe(0, rules.NoClock)).(*halite.Scene)
	if first.Players[0].Bank != 5000 || !slices.Equal(second.Banks[0], []float64{5000, 4500}) {
		t.Errorf("banks %v, then %v", first.Players[0].Bank, second.Banks)
	}
	at.Show(board.Frame{Scene: second})
	at.expect(at.screen(), "4500")
}
