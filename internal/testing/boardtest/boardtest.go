// Package boardtest drives boards in tests.
package boardtest

import (
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/agon/agon/rules"
	"github.com/agon/agon/tui/board"
)

// Themes gives a theme of each colour profile, some dark and some light.
func Themes() []*board.Theme {
	return []*board.Theme{
		board.NewTheme(true, colorprofile.TrueColor),
		board.NewTheme(false, colorprofile.ANSI256),
		board.NewTheme(true, colorprofile.ANSI),
		board.NewTheme(false, colorprofile.ASCII),
	}
}

// CheckSizes fails unless the board fills windows of many sizes exactly.
func CheckSizes(t testing.TB, b board.Board) {
	t.Helper()
	sizes := [][2]int{
		{0, 0}, {0, 5}, {5, 0}, {1, 1}, {2, 3}, {7, 2}, {3, 40}, {120, 1}, {20, 6},
		{34, 12}, {59, 15}, {61, 9}, {79, 21}, {80, 22}, {101, 29}, {160, 46},
	}
	for _, theme := range Themes() {
		for _, size := range sizes {
			CheckSize(t, b.View(theme, size[0], size[1]), size[0], size[1])
		}
	}
}

// CheckSize fails unless a view has exactly the given size.
func CheckSize(t testing.TB, view string, width, height int) {
	t.Helper()
	if height == 0 && view == "" {
		return
	}
	lines := strings.Split(view, "\n")
	if len(lines) != height {
		t.Fatalf("a %dx%d view has %d lines:\n%s", width, height, len(lines), view)
	}
	for y, line := range lines {
		if got := ansi.StringWidth(line); got != width {
			t.Fatalf("line %d of a %dx%d view is %d wide:\n%s", y, width, height, got, view)
		}
	}
}

// BenchmarkView times a view in true colour, in an 80x24 and a 160x48 terminal.
func BenchmarkView(b *testing.B, of board.Board) {
	theme := board.NewTheme(true, colorprofile.TrueColor)
	for _, size := range [][2]int{{80, 22}, {160, 46}} {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				of.View(theme, size[0], size[1])
			}
		})
	}
}

// Plain gives the board as NO_COLOR shows it, without attributes or trailing spaces.
func Plain(b board.Board, width, height int) string {
	lines := strings.Split(ansi.Strip(b.View(board.NewTheme(true, colorprofile.ASCII), width, height)), "\n")
	for y, line := range lines {
		lines[y] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n") + "\n"
}

// Find gives the cell at which text first appears in a view, or fails.
func Find(t testing.TB, view, text string) (x, y int) {
	t.Helper()
	for y, line := range strings.Split(ansi.Strip(view), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			return ansi.StringWidth(before), y
		}
	}
	t.Fatalf("no %q in:\n%s", text, ansi.Strip(view))
	return 0, 0
}

// Press sends keys, named as in a binding, and gives the last action, if any.
func Press(b board.Board, keys ...string) rules.Action {
	var action rules.Action
	for _, name := range keys {
		if reply := b.Update(Key(name)); reply.Action != nil {
			action = reply.Action
		}
	}
	return action
}

// Click sends a left click, and gives the action, if any.
func Click(b board.Board, x, y int) rules.Action {
	return b.Update(tea.MouseClickMsg{X: x, Y: y, Button: tea.MouseLeft}).Action
}

// Key makes the message of a key such as "a", "enter" or "shift+tab".
func Key(name string) tea.KeyPressMsg {
	var msg tea.KeyPressMsg
	if rest, shifted := strings.CutPrefix(name, "shift+"); shifted {
		name, msg.Mod = rest, tea.ModShift
	}
	named := map[string]rune{
		"up": tea.KeyUp, "down": tea.KeyDown, "left": tea.KeyLeft, "right": tea.KeyRight, "enter": tea.KeyEnter,
		"tab": tea.KeyTab, "esc": tea.KeyEscape, "backspace": tea.KeyBackspace, "space": tea.KeySpace,
	}
	if msg.Code = named[name]; msg.Code == 0 {
		first, _ := utf8.DecodeRuneInString(name)
		msg.Code, msg.Text = unicode.ToLower(first), name
	}
	return msg
}

// Seats makes seats of these names, without clocks.
func Seats(names ...string) []board.Seat {
	seats := make([]board.Seat, len(names))
	for seat, name := range names {
		seats[seat] = board.Seat{Name: name, Clock: rules.NoClock}
	}
	return seats
}

// Asking gives the frame in which a person decides for a seat.
func Asking(t testing.TB, state rules.State, seats []board.Seat, seat, id int) board.Frame {
	ask := &board.Ask{ID: id, Seat: seat, Context: t.Context()}
	ask.Start.Seat, ask.Start.Setup = seat, state.Setup(seat)
	ask.Turn.Observation, ask.Turn.Clock = state.Observe(seat, rules.NoClock), rules.NoClock
	return board.Frame{Scene: state.Scene(rules.Seated(seat)), Audience: rules.Seated(seat), Seats: seats, Ask: ask}
}
