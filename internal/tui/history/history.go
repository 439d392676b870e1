// Package history is the screen that lists past matches.
package history

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/internal/tui/screen"
	"github.com/agon/agon/tui/board"
)

// batch is how many matches are read at a time.
const batch = 200

// Config says where the matches come from.
type Config struct {
	Games  []string // those to filter by
	Recent func(ctx context.Context, filter store.Filter, limit int) ([]store.Summary, error)
	Open   func(store.Summary) tea.Cmd
}

type model struct {
	Config
	ctx     context.Context
	game    string // "" for all
	matches []store.Summary
	list    screen.List
	reading *store.Filter // the request that is under way
	whole   bool          // there are no older matches
	err     error
}

type read struct {
	request *store.Filter
	matches []store.Summary
	err     error
}

// New makes the screen.
func New(ctx context.Context, config Config) screen.Screen { return &model{Config: config, ctx: ctx} }

func (m *model) Init() tea.Cmd { return m.readOn() }

func (m *model) readOn() tea.Cmd {
	request := &store.Filter{Game: m.game}
	if len(m.matches) > 0 {
		request.Before = m.matches[len(m.matches)-1].ID
	}
	m.reading = request
	return func() tea.Msg {
		matches, err := m.Recent(m.ctx, *request, batch)
		return read{request, matches, err}
	}
}

func (m *model) Update(msg tea.Msg) tea.Cmd {
	if r, ok := msg.(read); ok && r.request == m.reading {
		m.matches, m.whole, m.err, m.reading = append(m.matches, r.matches...), len(r.matches) < batch, r.err, nil
	}
	if cmd, taken := append(m.shortcuts(), screen.On(screen.Back(), func() tea.Cmd { return screen.Leave(m) })).Press(msg); taken {
		return cmd
	}
	if m.list.Update(msg, len(m.matches)) {
		return m.Open(m.matches[m.list.At])
	}
	if !m.whole && m.reading == nil && m.list.At > len(m.matches)-batch/2 {
		return m.readOn()
	}
	return nil
}

func (m *model) shortcuts() screen.Shortcuts {
	some := len(m.matches) > 0
	return screen.Shortcuts{
		{Key: screen.When(some, widget.Key("↑↓", "choose", "up"))},
		{Key: screen.When(some, widget.Key("enter", "replay", "enter"))},
		screen.On(widget.Key("tab", "next game", "tab"), func() tea.Cmd {
			m.game = append(slices.Clone(m.Games), "")[slices.Index(m.Games, m.game)+1]
			m.matches, m.list.At = nil, 0
			return m.readOn()
		}),
	}
}

func (m *model) View(theme *board.Theme, width, height int) string {
	page := screen.Page{
		Title: "History", Detail: []canvas.Span{widget.Plain(cmp.Or(m.game, "all games"), theme.Muted)},
		Keys: m.shortcuts().Keys(), Pinned: []key.Binding{screen.Back()},
	}
	return page.Draw(theme, width, height, func(a canvas.Area) {
		switch a = a.Sub(1, 1, a.W-2, a.H-1); {
		case m.err != nil:
			widget.Paragraph(a, widget.Plain(text.Line(m.err.Error()), theme.Bad))
		case len(m.matches) > 0:
			head, rows := a.SplitY(1)
			label := func(s string) canvas.Span { return widget.Plain(s, theme.Muted) }
			drawColumns(head.Sub(2, 0, a.W-3, 1), label("When"), label("Game"), label("Turns"), label("Result"))
			m.list.Draw(rows, len(m.matches), m.drawMatch)
		case m.reading == nil:
			a.PrintCenter(a.H/2-1, widget.Plain("No matches yet. Each one played to its end is kept here.", theme.Muted))
		}
	})
}

func drawColumns(a canvas.Area, when, game, turns canvas.Span, result ...canvas.Span) {
	a.Print(0, 0, when)
	a.Sub(14, 0, 11, 1).Print(0, 0, game)
	a.Sub(25, 0, 6, 1).PrintRight(0, turns)
	a.Print(33, 0, result...)
}

func (m *model) drawMatch(a canvas.Area, i int) {
	theme, match := a.Theme(), m.matches[i]
	var result []canvas.Span
	for rank := 1; rank <= len(match.Seats); rank++ {
		for index, seat := range match.Seats {
			if seat.Rank == rank {
				result = append(result, seatSpans(theme, index, seat)...)
			}
		}
	}
	drawColumns(a, widget.Plain(when(match.Ended), theme.Muted), widget.Plain(text.Line(match.Game), theme.Text),
		widget.Plain(strconv.Itoa(match.Turns), theme.Muted), result[min(1, len(result)):]...)
}

// seatSpans starts with the gap before the seat.
func seatSpans(theme *board.Theme, index int, seat store.Seat) []canvas.Span {
	name := widget.Plain(text.Line(seat.Name), theme.Muted)
	if seat.Rank == 1 {
		name = widget.Strong(name.Text, theme.Text)
	}
	score := widget.Plain(" "+widget.Compact(float64(seat.Score)), theme.Muted)
	if seat.Out() {
		score = widget.Plain(" "+text.Line(string(seat.Status)), theme.Bad)
	}
	return []canvas.Span{{Text: "  "}, widget.Plain(theme.Glyph(index)+" ", theme.Seat(index)), name, score}
}

func when(ended time.Time) string {
	if ended = ended.Local(); ended.Year() == time.Now().Year() {
		return ended.Format("Jan _2 15:04")
	}
	return ended.Format("Jan _2, 2006")
}
