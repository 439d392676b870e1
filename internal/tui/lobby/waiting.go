package lobby

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/internal/host/lobby"
	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/internal/tui/manual"
	"github.com/agon/agon/internal/tui/screen"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/tui/board"
)

// A waitingRoom is a table before its match:
//
//	╭ Seats ──────────────────── 1 open ╮
//	│ ● ada    you                      │
//	│ ◆ open                            │
//	╰───────────────────────────────────╯
//	╭ Invite ───────────────────────────╮
//	│ a person   ssh -t HOST join 7     │
//	╰───────────────────────────────────╯
//	╭ How to play ──────────────────────╮
type waitingRoom struct{ visit *visit }

func (*waitingRoom) Init() tea.Cmd { return nil }

func (w *waitingRoom) Update(msg tea.Msg) tea.Cmd {
	cmd, _ := append(w.keys(), w.pinned()...).Press(msg)
	return cmd
}

func (w *waitingRoom) keys() screen.Shortcuts {
	t, visitor := w.visit.table, w.visit.visitor
	maySit := t.Phase == lobby.Waiting && t.Seat == lobby.NoSeat
	return screen.Shortcuts{
		screen.Set(screen.When(t.MayStart, widget.Key("enter", "start now, with bots", "enter")), visitor.StartNow),
		screen.On(screen.When(maySit, widget.Key("s", "sit down", "s")), func() tea.Cmd { return try("No seat", visitor.Join(w.where())) }),
	}
}

func (w *waitingRoom) pinned() screen.Shortcuts {
	return screen.Shortcuts{
		screen.On(screen.Help(), func() tea.Cmd { return screen.Open(manual.New(w.visit.table.Game.Game)) }),
		screen.Set(widget.Key("q", "leave", "q", "esc"), w.visit.visitor.Leave),
	}
}

func (w *waitingRoom) where() string {
	return cmp.Or(w.visit.table.Code, strconv.Itoa(w.visit.table.ID))
}

func (w *waitingRoom) View(theme *board.Theme, width, height int) string {
	t := w.visit.table
	page := screen.Page{
		Title: t.Game.Title, Detail: []canvas.Span{widget.Plain(fmt.Sprint("table ", t.ID), theme.Muted)},
		Status: []canvas.Span{widget.Strong(w.status(), theme.Cursor)}, Keys: w.keys().Keys(), Pinned: w.pinned().Keys(),
	}
	if t.Stopped != "" {
		page.Dialog = screen.Note(widget.Panel{Title: "The table has closed", Color: theme.Warn}, sentence(t.Stopped), width)
		return page.Blank(theme, width, height)
	}
	return page.Draw(theme, width, height, w.draw)
}

func (w *waitingRoom) status() string {
	switch t := w.visit.table; {
	case t.Phase != lobby.Waiting:
		return ""
	case !t.StartsAt.IsZero():
		return fmt.Sprint("bots fill the table in ", secondsTo(t.StartsAt))
	default:
		return "waiting for " + widget.Count(t.OpenSeats(), "player")
	}
}

func (w *waitingRoom) draw(a canvas.Area) {
	const comfortable, seatWidth = 110, 36
	t := w.visit.table
	a = a.Center(min(a.W, comfortable), a.H)
	columns := 1
	if len(t.Seats) > 4 {
		columns = max((a.W-4)/seatWidth, 1)
	}
	rows := (len(t.Seats) + columns - 1) / columns
	seats, rest := a.SplitY(rows + 2)
	seats = widget.Panel{Title: "Seats", Note: w.changedOptions(), Color: a.Theme().Accent}.Draw(seats)
	for i := range t.Seats {
		w.drawSeat(seats.Sub(i/rows*seats.W/columns, i%rows, seats.W/columns, 1), i)
	}
	invitation := w.invitation(a.Theme())
	invite, rest := rest.SplitY(len(invitation.Rows) + 2)
	note := "anyone in the lobby can join"
	if t.Code != "" {
		note = "by this code only"
	}
	invitation.Draw(widget.Panel{Title: "Invite", Note: note}.Draw(invite))
	if rest.H > 2 {
		manual.Draw(widget.Panel{Title: "How to play", Note: "? for all"}.Draw(rest), t.Game.Game)
	}
}

func (w *waitingRoom) drawSeat(a canvas.Area, index int) {
	theme, seat := a.Theme(), w.visit.table.Seats[index]
	name, remark := widget.Strong(seat.Name, theme.Seat(index)), ""
	switch {
	case seat.Name == "":
		name = widget.Plain("open", theme.Faint)
	case index == w.visit.table.Seat:
		remark = "you"
	case seat.Away:
		remark = "away"
	case seat.Bot:
		remark = "bot"
	}
	a.Print(0, 0, widget.Plain(theme.Glyph(index)+" ", name.Style.Fg), name, widget.Plain("  "+remark, theme.Muted))
}

func (w *waitingRoom) changedOptions() string {
	t := w.visit.table
	var changed []string
	for _, option := range t.Game.Options {
		if value := rules.FormatValue(t.Options[option.Name]); value != "" && value != rules.FormatValue(option.Default) {
			changed = append(changed, option.Name+" "+value)
		}
	}
	return strings.Join(changed, " · ")
}

func (w *waitingRoom) invitation(theme *board.Theme) widget.Grid {
	t, address := w.visit.table, w.visit.host.Address
	invitation := widget.Grid{Columns: []widget.Column{{}, {Flex: true}}, Gap: 2}
	add := func(label string, text canvas.Span) {
		invitation.Rows = append(invitation.Rows, []canvas.Span{widget.Plain(label, theme.Muted), text})
	}
	if t.Code != "" {
		add("code", widget.Strong(t.Code, theme.Cursor))
	}
	add("play", widget.Plain(address.SSH("-t")+" join "+w.where(), theme.Text))
	add("watch", widget.Plain(address.SSH("-t")+" watch "+w.where(), theme.Text))
	add("bot", widget.Plain(fmt.Sprintf("agon bot SEAT --connect ssh://%s/%s", address, w.where()), theme.Text))
	return invitation
}
