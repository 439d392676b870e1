package pane

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/tui/board"
)

// Verdict says who won, in a few words.
func Verdict(result *referee.Result) string {
	var winners []string
	for _, seat := range result.Seats {
		if seat.Rank == 1 {
			winners = append(winners, seat.Name)
		}
	}
	switch {
	case len(result.Seats) == 1:
		return "Final score: " + result.Seats[0].Score.String()
	case len(winners) == 1 && text.SameName(winners[0], "you"):
		return "You win"
	case len(winners) == 1:
		return winners[0] + " wins"
	case len(winners) == 0:
		return "Nobody wins"
	case len(winners) == len(result.Seats):
		return "A draw"
	case len(winners) > 2:
		return strconv.Itoa(len(winners)) + " share first place"
	}
	return strings.Join(winners, " and ") + " share first place"
}

// Standings gives a result's table, the winner first.
func Standings(theme *board.Theme, frame *board.Frame, result *referee.Result) widget.Grid {
	order := widget.SeatsBy(len(result.Seats), func(a, b int) int { return cmp.Compare(result.Seats[a].Rank, result.Seats[b].Rank) })
	standings := widget.Grid{Gap: 2, Columns: []widget.Column{{Right: true}, {Flex: true, Min: 8}, {Right: true}, {}}}
	for _, i := range order {
		seat := result.Seats[i]
		row := []canvas.Span{
			widget.Plain(strconv.Itoa(seat.Rank), theme.Muted),
			widget.Plain(theme.Glyph(i)+" "+seat.Name, theme.SeatIn(frame, i)),
			widget.Strong(seat.Score.String(), theme.Text),
		}
		if seat.Out() {
			row = append(row, widget.Plain(string(seat.Status), theme.Bad))
		} else if seat.Faults > 0 {
			row = append(row, widget.Plain(widget.Count(seat.Faults, "fault"), theme.Warn))
		}
		standings.Rows = append(standings.Rows, row)
	}
	return standings
}
