package lobby

import (
	"fmt"
	"math"
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/tui/board"
	"github.com/agon/agon/tui/internal/canvas"
	"github.com/agon/agon/tui/internal/screen"
	"github.com/agon/agon/tui/internal/widget"
)

// standings follow one of the host's tournaments, as the store has it.
type standings struct {
	hall *hall
	id   int64
	list screen.List
}

func (s *standings) tournament() store.Tournament {
	all := s.hall.overview.Tournaments
	if at := slices.IndexFunc(all, func(t store.Tournament) bool { return t.ID == s.id }); at >= 0 {
		return all[at]
	}
	return store.Tournament{}
}

func (*standings) Init() tea.Cmd { return nil }

func (s *standings) Update(msg tea.Msg) tea.Cmd {
	if press, ok := msg.(tea.KeyPressMsg); ok && key.Matches(press, screen.Back()) {
		return screen.Leave(s)
	}
	s.list.Update(msg, len(s.tournament().Standings))
	return nil
}

func (s *standings) View(theme *board.Theme, width, height int) string {
	t := s.tournament()
	status := screen.Plain(fmt.Sprintf("%d of %d matches", t.Played, t.Planned), theme.Good)
	if t.Finished {
		status = screen.Plain(fmt.Sprintf("finished, %d matches", t.Played), theme.Muted)
	}
	page := screen.Page{
		Title: text.Line(t.Name), Detail: []canvas.Span{screen.Plain(text.Line(t.Game+" · "+t.Format), theme.Muted)},
		Status: []canvas.Span{status}, Keys: []key.Binding{widget.Key("↑↓", "scroll", "up", "down")}, Pinned: []key.Binding{screen.Back()},
	}
	return page.Draw(theme, width, height, func(a canvas.Area) {
		const comfortable = 100
		a = a.Center(min(a.W, comfortable), a.H)
		widget.Panel{Title: "Standings", Color: theme.Accent}.Draw(a)
		head, rows := a.Inset(1, 1).SplitY(1)
		head.Inset(1, 0).PrintRight(0, screen.Plain(fmt.Sprintf(standingFigures, "points", "played"), theme.Muted))
		s.list.Draw(rows, len(t.Standings), func(a canvas.Area, row int) { drawStanding(a, t.Standings[row], t.Standings[0].Points) })
	})
}

const standingFigures = "%8s %7v"

func drawStanding(a canvas.Area, standing store.Standing, most float64) {
	theme := a.Theme()
	a = beside(a, screen.Plain(fmt.Sprintf(standingFigures, rules.FormatValue(math.Round(standing.Points*100)/100), standing.Matches), theme.Text))
	name, bar := a.SplitX(a.W / 2)
	name.Print(0, 0, screen.Plain(fmt.Sprintf("%-4d", standing.Rank), theme.Muted), screen.Strong(text.Line(standing.Name), theme.Text))
	if most > 0 {
		widget.Bar(bar.Inset(1, 0), standing.Points/most, theme.Accent)
	}
}
