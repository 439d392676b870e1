package standings

import (
	"testing"

	"github.com/charmbracelet/colorprofile"

	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/players"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/tui/board"
)

func TestOfTwoWhoAreOutTheOneThatLastedIsAhead(t *testing.T) {
	out := func(name string, turn int) store.Seat {
		return store.Seat{SeatResult: referee.SeatResult{Name: name, Conduct: referee.Conduct{Status: players.Crashed, OutTurn: turn}}}
	}
	stayed := store.Seat{SeatResult: referee.SeatResult{Name: "d", Rank: 1, Conduct: referee.Conduct{Status: players.OK}}}
	line := ""
	for _, span := range resultSpans(board.NewTheme(true, colorprofile.ASCII), []store.Seat{out("a", 2), out("b", 9), out("c", 2), stayed}) {
		line += span.Text
	}
	if want := "d › b (crashed) › a (crashed) = c (crashed)"; line != want {
		t.Errorf("got %q, want %q", line, want)
	}
}
