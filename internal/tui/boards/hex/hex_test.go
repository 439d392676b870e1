package hex

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/exp/golden"

	"github.com/agon/agon/internal/testing/boardtest"
	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/dodo"
	"github.com/agon/agon/rules/gopher"
	"github.com/agon/agon/rules/hex"
	"github.com/agon/agon/tui/board"
)

type table struct {
	*model
	t      testing.TB
	state  rules.Enumerable
	random *rand.Rand
	asks   int
}

// sit starts a match, plays some random moves and asks for the next.
func sit(t testing.TB, game *rules.Game, size, moves int) *table {
	t.Helper()
	state, err := game.Start(rules.Config{Names: []string{"Ada", "山田"}, Options: rules.Options{"size": size}})
	if err != nil {
		t.Fatal(err)
	}
	b := &table{model: Kit().New(board.Match{Game: game}).(*model), t: t, state: state.(rules.Enumerable), random: rand.New(rand.NewPCG(1, 2))}
	for ; moves > 0 && !state.Over(); moves-- {
		b.play(b.anyMove())
	}
	b.ask(nil)
	return b
}

func (b *table) anyMove() hex.Move {
	legal := b.state.Legal()
	return legal[b.random.IntN(len(legal))].(hex.Move)
}

func (b *table) play(action rules.Action) {
	b.t.Helper()
	if err := b.state.Play(b.state.Acting()[0], action); err != nil {
		b.t.Fatal(err)
	}
	b.state.Advance()
}

func (b *table) ask(change func(*board.Frame)) {
	frame := board.Frame{Scene: b.state.Scene(rules.Public()), Seats: boardtest.Seats("Ada", "山田")}
	if b.asks++; !b.state.Over() {
		frame = boardtest.Asking(b.t, b.state, frame.Seats, b.state.Acting()[0], b.asks)
	}
	if change != nil {
		change(&frame)
	}
	b.Show(frame)
	boardtest.Plain(b, 80, 22)
}

func (b *table) click(cell hex.Cell) rules.Action {
	x, y := b.layout.spot(cell)
	return boardtest.Click(b, b.layout.area.X+x, b.layout.area.Y+y)
}

func (b *table) tabTo(cell hex.Cell) rules.Action {
	for tries := len(b.position.Legal); b.cursor != cell && tries > 0; tries-- {
		boardtest.Press(b, "tab")
	}
	return boardtest.Press(b, "enter")
}

func TestEverySizeIsExact(t *testing.T) {
	boardtest.CheckSizes(t, Kit().New(board.Match{}))
	boardtest.CheckSizes(t, sit(t, gopher.Game(), 2, 99))
	boardtest.CheckSizes(t, sit(t, dodo.Game(), 16, 9))
	b := sit(t, gopher.Game(), 7, 9)
	boardtest.CheckSizes(t, b)
	b.match.Preview = true
	boardtest.CheckSizes(t, b)
}

func TestLayout(t *testing.T) {
	judged := sit(t, dodo.Game(), 4, 6)
	judged.ask(func(frame *board.Frame) {
		frame.Seats[hex.Red].Clock, frame.Seats[hex.Blue].Clock = 150e9, 9e9
		frame.Analysis, frame.Blunders = &players.Analysis{Best: judged.anyMove(), Value: -1, Proven: true}, []int{4}
	})
	for name, view := range map[string]string{
		"gopher":   boardtest.Plain(sit(t, gopher.Game(), 6, 7), 80, 22),
		"dodo":     boardtest.Plain(judged, 80, 22),
		"finished": boardtest.Plain(sit(t, gopher.Game(), 8, 999), 80, 22),
		"narrow":   boardtest.Plain(sit(t, dodo.Game(), 16, 3), 40, 14),
	} {
		t.Run(name, func(t *testing.T) { golden.RequireEqual(t, view) })
	}
}

func TestKeysAndMouseMakeTheSameMoves(t *testing.T) {
	for _, game := range []*rules.Game{gopher.Game(), dodo.Game()} {
		for b := sit(t, game, 4, 0); !b.state.Over(); {
			want := b.anyMove()
			for how, choose := range map[string]func(hex.Cell) rules.Action{"mouse": b.click, "keys": b.tabTo} {
				b.ask(nil)
				got := choose(want.From)
				if !want.Places() {
					got = choose(want.To)
				}
				if got != want {
					t.Fatalf("%s by %s: got %v, want %v", game.Name, how, got, want)
				}
				if again := choose(want.To); again != nil {
					t.Fatalf("%s by %s: answered twice", game.Name, how)
				}
			}
			b.play(want)
		}
	}
}

func TestEveryCellCanBeClickedAndReached(t *testing.T) {
	for _, theme := range boardtest.Themes() {
		for _, size := range []int{2, 4, 6, 7, 11, 16} {
			b := sit(t, gopher.Game(), size, 0)
			for _, window := range [][2]int{{80, 22}, {160, 46}} {
				b.View(theme, window[0], window[1])
				checkCells(t, b.layout, fmt.Sprintf("size %d in %v, %v", size, window, theme.Profile))
			}
		}
	}
}

func checkCells(t *testing.T, l layout, where string) {
	t.Helper()
	reached := []hex.Cell{{}}
	for i := 0; i < len(reached); i++ {
		cell := reached[i]
		x, y := l.spot(cell)
		_, _, inSight := l.area.Locate(l.area.X+x, l.area.Y+y)
		if got, on := l.cellAt(l.area.X+x, l.area.Y+y); inSight && (!on || got != cell) || !inSight && l.size < 16 {
			t.Fatalf("%s: a click on %v hits %v", where, cell, got)
		}
		for _, arrow := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			if next := l.neighbour(cell, arrow[0], arrow[1]); !slices.Contains(reached, next) {
				reached = append(reached, next)
			}
		}
	}
	if len(reached) != len(hex.Cells(l.size)) {
		t.Fatalf("%s: the arrows reach %d cells", where, len(reached))
	}
}

func TestRedStartsAtTheBottomAndMovesUp(t *testing.T) {
	b := sit(t, dodo.Game(), 4, 0)
	for _, move := range b.position.Legal {
		_, from := b.layout.spot(move.From)
		if _, to := b.layout.spot(move.To); to >= from || from <= b.layout.y {
			t.Errorf("%v goes from row %d to row %d", move, from, to)
		}
	}
}

func TestAScrolledBoardKeepsTheCursorInSight(t *testing.T) {
	b := sit(t, gopher.Game(), 16, 0)
	for _, arrow := range []string{"up", "left", "down", "right"} {
		for range 32 {
			boardtest.Press(b, arrow)
			boardtest.Find(t, boardtest.Plain(b, 40, 14), "[·]")
		}
	}
}

func TestAnIllegalMoveIsExplainedAndNotSent(t *testing.T) {
	placing := sit(t, gopher.Game(), 4, 0)
	placing.play(hex.Place(hex.Cell{}))
	placing.play(hex.Place(hex.Cell{Q: 1}))
	placing.ask(nil)
	stepping := sit(t, dodo.Game(), 4, 0)
	for _, c := range []struct {
		b    *table
		cell hex.Cell
		want string
	}{
		{placing, hex.Cell{}, "is taken"},
		{placing, hex.Cell{R: 1}, "of your own"},
		{placing, hex.Cell{Q: 3}, "touches 0 enemy stones"},
		{stepping, hex.Cell{Q: -3, R: -3}, "is blocked"},
		{stepping, hex.Cell{}, "Pick up one"},
	} {
		if got := c.b.click(c.cell); got != nil || !strings.Contains(c.b.notice, c.want) {
			t.Errorf("%v: sent %v, and said %q", c.cell, got, c.b.notice)
		}
	}
}

func TestEscapePutsACheckerBack(t *testing.T) {
	b := sit(t, dodo.Game(), 4, 0)
	checker := b.cursor
	if boardtest.Press(b, "enter"); !b.Capturing() {
		t.Fatal("no checker was lifted")
	}
	if boardtest.Press(b, "esc"); b.Capturing() || b.cursor != checker {
		t.Errorf("the cursor is at %v, want %v", b.cursor, checker)
	}
}

func TestEnterTakesTheHint(t *testing.T) {
	for _, game := range []*rules.Game{gopher.Game(), dodo.Game()} {
		b := sit(t, game, 5, 4)
		hint := b.anyMove()
		b.ask(func(frame *board.Frame) { frame.Ask.Hint = &hint })
		boardtest.Find(t, boardtest.Plain(b, 80, 22), "Hint: "+notation(hint))
		if got := boardtest.Press(b, "enter"); got != hint {
			t.Errorf("%s: got %v, want %v", game.Name, got, hint)
		}
	}
}

func TestARemoteSeatRebuildsTheMoveList(t *testing.T) {
	for _, game := range []*rules.Game{gopher.Game(), dodo.Game()} {
		for seat := range 2 {
			scene := Kit().Scenes(players.Start{Seat: seat})
			for b := sit(t, game, 4, seat); !b.state.Over(); b.play(b.anyMove()) {
				if b.state.Acting()[0] != seat {
					continue
				}
				wire, _ := json.Marshal(b.state.Observe(seat, rules.NoClock))
				observation, err := game.DecodeObservation(wire)
				if err != nil {
					t.Fatal(err)
				}
				got, want := scene(observation).(*hex.Position), b.state.Scene(rules.Public()).(*hex.Position)
				if !slices.Equal(got.Moves, want.Moves) {
					t.Fatalf("%s, seat %d: got %v, want %v", game.Name, seat, got.Moves, want.Moves)
				}
			}
		}
	}
}

func TestRandomInputGivesOnlyLegalMoves(t *testing.T) {
	for _, game := range []*rules.Game{gopher.Game(), dodo.Game()} {
		b := sit(t, game, 5, 0)
		boardtest.Monkey(t, b, b.state, b.frame.Seats, 60)
	}
}

func BenchmarkView(b *testing.B) { boardtest.BenchmarkView(b, sit(b, gopher.Game(), 6, 20)) }
