package lighthouses

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/exp/golden"

	"github.com/agon/agon/internal/testing/boardtest"
	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/lighthouses"
	"github.com/agon/agon/tui/board"
)

const bay = `################
#     !   ## B #
#         ##   #
#        ###  !#
#  A     #######
# !      ! #   #
################`

var west, east, north = point{X: 2, Y: 1}, point{X: 9, Y: 1}, point{X: 6, Y: 5}

type table struct {
	*model
	t     testing.TB
	state rules.State
	seats []board.Seat
	asks  int
}

func sit(t testing.TB, options rules.Options) *table {
	t.Helper()
	if options == nil {
		options = rules.Options{"map": rules.File{Name: "bay", Data: []byte(bay)}}
	}
	names := []string{"Ada", "山田太郎"}
	state, err := lighthouses.Game().Start(rules.Config{Names: names, Options: options})
	if err != nil {
		t.Fatal(err)
	}
	b := &table{model: Kit().New(board.Match{}).(*model), t: t, state: state, seats: boardtest.Seats(names...)}
	b.ask()
	return b
}

func (b *table) ask() {
	b.asks++
	b.Show(boardtest.Asking(b.t, b.state, b.seats, b.state.Acting()[0], b.asks))
	b.text()
}

func (b *table) watch(audience rules.Audience) *table {
	b.Show(board.Frame{Scene: b.state.Scene(audience), Audience: audience, Seats: b.seats})
	return b
}

func (b *table) text() string { return boardtest.Plain(b, 80, 22) }

// round plays the first seat's action, lets the other pass, and asks again.
func (b *table) round(action rules.Action) {
	b.t.Helper()
	if err := b.state.Play(0, action); err != nil {
		b.t.Fatal(err)
	}
	b.state.Advance()
	b.state.Advance()
	b.ask()
}

func (b *table) clickCell(p point) rules.Action {
	x, y := b.viewport.spot(p)
	return boardtest.Click(b, b.viewport.area.X+x, b.viewport.area.Y+y)
}

func (b *table) clickText(label string) rules.Action {
	x, y := boardtest.Find(b.t, b.text(), label)
	return boardtest.Click(b, x, y)
}

func (b *table) walkTo(goal point) {
	b.t.Helper()
	b.pointAt(goal)
	for b.round(boardtest.Press(b, "enter")); b.me().Position != goal; {
		b.round(b.Update(b.stride).Action)
	}
}

func (b *table) take(lighthouse point) {
	b.walkTo(lighthouse)
	for b.me().Energy < 600 {
		b.round(boardtest.Press(b, "space"))
	}
	b.round(boardtest.Press(b, "a", "enter"))
}

// triangle plays, by keys alone, up to the last link of a triangle.
func triangle(t testing.TB) *table {
	t.Helper()
	b := sit(t, nil)
	for range 150 {
		b.round(lighthouses.Action{Command: lighthouses.Pass})
	}
	b.take(west)
	b.take(east)
	b.round(boardtest.Press(b, "c", "enter"))
	b.take(north)
	b.round(boardtest.Press(b, "c", "enter"))
	b.walkTo(west)
	return b
}

func TestEverySizeIsExact(t *testing.T) {
	boardtest.CheckSizes(t, Kit().New(board.Match{}))
	boardtest.CheckSizes(t, sit(t, rules.Options{"map": rules.File{Name: "generated"}, "size": 61}))
	b := triangle(t)
	boardtest.Press(b, "a")
	boardtest.CheckSizes(t, b)
	b.round(boardtest.Press(b, "esc", "c", "enter"))
	boardtest.CheckSizes(t, b.watch(rules.Public()))
	b.preview = true
	boardtest.CheckSizes(t, b.watch(rules.Omniscient()))
}

func TestLayout(t *testing.T) {
	b := triangle(t)
	t.Run("target", func(t *testing.T) { golden.RequireEqual(t, b.text()) })
	b.round(boardtest.Press(b, "c", "enter"))
	if len(b.scene.Triangles) != 1 {
		t.Fatalf("no triangle in\n%s", b.text())
	}
	t.Run("replay", func(t *testing.T) { golden.RequireEqual(t, b.watch(rules.Omniscient()).text()) })
	t.Run("start", func(t *testing.T) { golden.RequireEqual(t, sit(t, nil).text()) })
}

func TestKeysAndMouseGiveTheSameActions(t *testing.T) {
	b := triangle(t)
	up := lighthouses.Action{Command: lighthouses.Move, Step: point{X: 1, Y: 1}}
	for _, c := range []struct {
		keys  []string
		mouse func() rules.Action
		want  lighthouses.Action
	}{
		{[]string{"9"}, func() rules.Action { return b.clickCell(west.Add(up.Step)) }, up},
		{[]string{"up", "right", "enter"}, func() rules.Action { return b.clickCell(west.Add(up.Step)) }, up},
		{[]string{"space"}, func() rules.Action { return b.clickText("[Wait]") }, lighthouses.Action{Command: lighthouses.Pass}},
		{
			[]string{"c", "enter"}, func() rules.Action { return b.clickCell(north) },
			lighthouses.Action{Command: lighthouses.Connect, Destination: north},
		},
		{
			[]string{"a", "down", "enter"}, func() rules.Action { b.clickCell(west); b.clickText("−"); return b.clickText("[Attack]") },
			lighthouses.Action{Command: lighthouses.Attack, Energy: b.me().Energy - 10},
		},
	} {
		b.pointAt(west)
		b.ask()
		pressed := boardtest.Press(b, c.keys...)
		b.pointAt(west)
		b.ask()
		if clicked := c.mouse(); pressed != c.want || clicked != c.want {
			t.Errorf("%q gave %+v and the mouse %+v, want %+v", c.keys, pressed, clicked, c.want)
		}
	}
}

func TestWhatWouldFailIsExplainedAndNotSent(t *testing.T) {
	b := sit(t, nil)
	b.round(boardtest.Press(b, "2"))
	for key, want := range map[string]string{"2": "is water", "a": "must stand on a lighthouse", "c": "A link needs"} {
		if got := boardtest.Press(b, key); got != nil {
			t.Errorf("%s sent %+v", key, got)
		}
		boardtest.Find(t, b.text(), want)
	}
	b.pointAt(east)
	boardtest.Press(b, "c")
	boardtest.Find(t, b.text(), "lighthouse to connect it")
	b.pointAt(point{X: 13, Y: 1})
	if got := boardtest.Press(b, "enter"); got != nil {
		t.Errorf("a walk over the sea began with %+v", got)
	}
}

func TestAWalkStopsAtAKeyOrAnUndo(t *testing.T) {
	for name, interrupt := range map[string]func(*table, rules.State){
		"key":  func(b *table, _ rules.State) { boardtest.Press(b, "x") },
		"undo": func(b *table, earlier rules.State) { b.state = earlier; b.ask() },
	} {
		b := sit(t, nil)
		earlier := b.state.Clone()
		b.clickCell(east)
		b.round(b.clickCell(east))
		due := b.stride
		interrupt(b, earlier)
		if got := b.Update(due).Action; due == nil || got != nil {
			t.Errorf("after the %s, the walk went on with %+v", name, got)
		}
	}
}

func TestASeatSeesNothingOfItsRival(t *testing.T) {
	// Two matches differ only in where the first seat walks and points.
	var views [2]string
	for i, goal := range []point{{X: 1, Y: 5}, {X: 7, Y: 2}} {
		b := sit(t, nil)
		b.pointAt(goal)
		if err := b.state.Play(0, boardtest.Press(b, "enter")); err != nil {
			t.Fatal(err)
		}
		b.state.Advance()
		b.ask()
		for _, audience := range []rules.Audience{rules.Seated(1), rules.Public()} {
			views[i] += b.View(boardtest.Themes()[0], 160, 46)
			views[i] += b.watch(audience).View(boardtest.Themes()[0], 160, 46)
		}
		if strings.Contains(b.text(), playerSign+"◆") {
			t.Errorf("the public sees a player:\n%s", b.text())
		}
	}
	if views[0] != views[1] {
		t.Error("the first seat's walk shows")
	}
}

func TestTheCursorInspectsACell(t *testing.T) {
	b := triangle(t).watch(rules.Omniscient())
	b.text()
	b.clickCell(east)
	for _, want := range []string{"Lighthouse", "[9,1]", "● Ada", "2 links", "grows 5"} {
		boardtest.Find(t, b.text(), want)
	}
}

func TestARemoteSeatCountsRounds(t *testing.T) {
	b := sit(t, nil)
	scenes := Kit().Scenes(players.Start{Setup: b.state.Setup(0), Options: rules.Options{"rounds": 1000}})
	for range 3 {
		got := scenes(b.state.Observe(0, rules.NoClock)).(*lighthouses.Scene)
		if got.Round != b.scene.Round || got.Rounds != 1000 || len(got.Players[0].History) != got.Round {
			t.Fatalf("round %d is taken for %d of %d", b.scene.Round, got.Round, got.Rounds)
		}
		b.round(lighthouses.Action{Command: lighthouses.Pass})
	}
}

func TestRandomInputGivesOnlyLegalActions(t *testing.T) {
	b := triangle(t)
	boardtest.Monkey(t, b, b.state, b.seats, 300)
}

func BenchmarkView(b *testing.B) { boardtest.BenchmarkView(b, triangle(b)) }
