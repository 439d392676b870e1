package kits

import (
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/tui/board"
)

// roster lets bots be watched in a new game before anyone has drawn its board.
func roster() board.Kit {
	return board.Kit{
		New: func(board.Match) board.Board { return new(rosterBoard) },
		Scenes: func(players.Start) func(rules.Observation) rules.Scene {
			return func(rules.Observation) rules.Scene { return nil }
		},
	}
}

type rosterBoard struct{ frame board.Frame }

func (r *rosterBoard) Show(frame board.Frame) board.Reply {
	r.frame = frame
	return board.Reply{}
}

func (*rosterBoard) Update(tea.Msg) board.Reply { return board.Reply{} }
func (*rosterBoard) Keys() []key.Binding        { return nil }
func (*rosterBoard) Capturing() bool            { return false }

func (r *rosterBoard) View(theme *board.Theme, width, height int) string {
	return canvas.Render(theme, width, height, func(a canvas.Area) {
		a = a.Center(40, len(r.frame.Seats)+2)
		a.Text(0, 0, "This game has no board.", canvas.Fg(theme.Muted))
		for seat := range r.frame.Seats {
			a.Print(0, seat+2, widget.SeatSign(theme, &r.frame, seat), widget.SeatName(theme, &r.frame, seat))
		}
	})
}
