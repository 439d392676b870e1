// Package home is the first screen: the games with a preview, and the lineups.
package home

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/internal/match/lineup"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/internal/tui/manual"
	"github.com/agon/agon/internal/tui/preview"
	"github.com/agon/agon/internal/tui/screen"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/tui/board"
)

// Config says what is on offer.
type Config struct {
	Games    catalog.Catalog
	Previews *preview.Library
	// Pick is called for a chosen game, with the screen in case it is to go.
	Pick func(self screen.Screen, game catalog.Game) tea.Cmd
	// Watch starts a match of bots.
	Watch func(catalog.Game) tea.Cmd
	// Lineups is read again whenever the screen comes back.
	Lineups    func() []lineup.Lineup
	Play, Edit func(catalog.Game, lineup.Lineup) tea.Cmd
	History    func() tea.Cmd
	// Leave is the key bar's word for q.
	Leave string
}

// A row is a heading if it has no game.
type row struct {
	label  string
	game   catalog.Game
	lineup *lineup.Lineup
}

type model struct {
	Config
	rows    []row
	list    screen.List
	picture preview.Picture
}

// New makes the screen.
func New(config Config) screen.Screen {
	m := &model{Config: config, picture: preview.Picture{Library: config.Previews}}
	m.list = screen.List{At: 1, Heading: func(i int) bool { return m.rows[i].game.Game == nil }}
	m.fill()
	return m
}

func (m *model) fill() {
	m.rows = []row{{label: "Games"}}
	for _, game := range m.Games {
		m.rows = append(m.rows, row{label: game.Title, game: game})
	}
	heading := []row{{}, {label: "Lineups"}}
	for _, listed := range m.Lineups() {
		if game, err := m.Games.Find(listed.Game); err == nil {
			m.rows, heading = append(append(m.rows, heading...), row{text.Line(listed.Name), game, &listed}), nil
		}
	}
	m.list.At = min(m.list.At, len(m.rows)-1)
}

func (m *model) chosen() row { return m.rows[m.list.At] }

func (m *model) Init() tea.Cmd { return m.picture.Show(m.chosen().game) }

func (m *model) Update(msg tea.Msg) tea.Cmd {
	m.picture.Update(msg)
	if _, back := msg.(screen.Resumed); back {
		m.fill()
	}
	if cmd, taken := slices.Concat(m.shortcuts(), m.pinned()).Press(msg); taken {
		return cmd
	}
	switch chosen, row := m.list.Update(msg, len(m.rows)), m.chosen(); {
	case chosen && row.lineup != nil:
		return m.Play(row.game, *row.lineup)
	case chosen:
		return m.Pick(m, row.game)
	}
	return m.picture.Show(m.chosen().game)
}

func (m *model) shortcuts() screen.Shortcuts {
	row := m.chosen()
	return screen.Shortcuts{
		{Key: widget.Key("↑↓", "choose", "up", "down")},
		{Key: widget.Key("enter", "play", "enter")},
		screen.On(screen.When(row.lineup == nil, widget.Key("w", "watch bots", "w")), func() tea.Cmd { return m.Watch(row.game) }),
		screen.On(screen.When(row.lineup != nil, widget.Key("e", "edit", "e")), func() tea.Cmd { return m.Edit(row.game, *row.lineup) }),
		screen.On(widget.Key("h", "history", "h"), m.History),
	}
}

func (m *model) pinned() screen.Shortcuts {
	return screen.Shortcuts{
		screen.On(screen.Help(), func() tea.Cmd { return screen.Open(manual.New(m.chosen().game.Game)) }),
		screen.On(widget.Key("q", m.Leave, "q"), func() tea.Cmd { return screen.Leave(m) }),
	}
}

func (m *model) View(theme *board.Theme, width, height int) string {
	page := screen.Page{Title: "Choose a game", Keys: m.shortcuts().Keys(), Pinned: m.pinned().Keys()}
	return page.Around(theme, width, height, m.picture.Within(theme, width, screen.BodyHeight(height), m.draw))
}

// draw returns the room that is left for a picture.
func (m *model) draw(a canvas.Area) (picture canvas.Area) {
	const leastPicture = 24
	menu := a.Inset(1, 1)
	if menuWidth := min(max(a.W/5, 25), 32); menu.W >= menuWidth+leastPicture {
		var card canvas.Area
		menu, card = a.Sub(1, 1, a.W-2, a.H-1).SplitX(menuWidth)
		picture = m.drawCard(card.Sub(1, 0, card.W, card.H))
	}
	m.list.Draw(menu, len(m.rows), m.drawRow)
	return picture
}

func (m *model) drawRow(a canvas.Area, i int) {
	theme := a.Theme()
	switch row := m.rows[i]; {
	case row.label == "":
	case row.game.Game == nil:
		widget.Heading(a, row.label)
	case i == m.list.At:
		a.Print(0, 0, widget.Strong(row.label, theme.Text))
	default:
		a.Print(0, 0, widget.Plain(row.label, theme.Text))
	}
}

// drawCard describes the chosen row, and returns the room for its picture.
func (m *model) drawCard(a canvas.Area) canvas.Area {
	theme, row := a.Theme(), m.chosen()
	panel := widget.Panel{Title: row.game.Title, Note: row.game.Seats.String() + " players"}
	about, small := row.game.Summary, row.game.Credit
	if row.lineup != nil {
		panel.Note = "lineup " + row.label
		about, small = text.Line(strings.Join(row.lineup.Seats, ", ")), describe(row.lineup.Options)
	}
	inside := panel.Draw(a)
	// The words get the same room for every game, so that the picture stands still.
	wordLines := 4
	if inside.W >= 90 {
		wordLines = 2
	}
	picture, words := inside.SplitY(inside.H - wordLines)
	widget.Paragraph(widget.Paragraph(words, widget.Plain(about, theme.Text)), widget.Plain(small, theme.Faint))
	return picture.Sub(0, 0, picture.W, picture.H-min(picture.H/20, 1))
}

func describe(options map[string]any) string {
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(options)) {
		settings = append(settings, fmt.Sprintf("%s %s", name, rules.FormatValue(options[name])))
	}
	return text.Line(strings.Join(settings, " · "))
}
