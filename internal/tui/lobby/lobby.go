// Package lobby is the app as a host's visitors see it: the lobby, a table that
// waits for players, and then the same match screen as at home.
package lobby

import (
	"context"
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/agon/agon/internal/host/lobby"
	"github.com/agon/agon/internal/tui/preview"
	"github.com/agon/agon/internal/tui/screen"
	"github.com/agon/agon/tui/board"
)

// A Host is what the screens of all visitors share.
type Host struct {
	Address  Address
	previews preview.Library
}

// App gives one visitor's app, whose commands end with the context.
func (h *Host) App(ctx context.Context, visitor *lobby.Visitor) tea.Model {
	v := &visit{ctx: ctx, visitor: visitor, host: h}
	v.hall = newHall(v)
	return &app{screen.NewApp(v), v}
}

// An app lays the notice of a shutdown over whichever screen is open.
type app struct {
	*screen.App
	visit *visit
}

func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	_, cmd := a.App.Update(msg)
	return a, cmd
}

func (a *app) View() tea.View {
	view := a.App.View()
	if closesAt := a.visit.closesAt; !closesAt.IsZero() {
		notice := fmt.Sprintf(" The server shuts down within %s ", secondsTo(closesAt))
		view.Content = screen.Overlay(view.Content, lipgloss.NewStyle().Bold(true).Reverse(true).Render(notice), 1, 0)
	}
	return view
}

func secondsTo(moment time.Time) time.Duration {
	return max(time.Until(moment)+time.Second-1, 0).Truncate(time.Second)
}

// A visit shows wherever the lobby says that its visitor is. Screens ask the
// lobby to move them, and never change place themselves.
type visit struct {
	ctx     context.Context
	visitor *lobby.Visitor
	host    *Host

	hall     *hall
	table    *lobby.TableView // nil in the hall
	showing  screen.Screen    // the hall, the waiting room or a match
	place    place
	closesAt time.Time
}

// A place is what decides which screen shows.
type place struct {
	table, seat int
	running     bool
}

type changed struct{}

func (v *visit) Init() tea.Cmd {
	v.showing = v.hall
	return v.Update(changed{})
}

func (v *visit) Update(msg tea.Msg) tea.Cmd {
	if _, ok := msg.(changed); ok {
		return tea.Batch(v.follow(), v.wait())
	}
	return v.showing.Update(msg)
}

func (v *visit) View(theme *board.Theme, width, height int) string {
	return v.showing.View(theme, width, height)
}

// Selectable lets the commands in the waiting room be copied.
func (v *visit) Selectable() bool { return v.table != nil && !v.place.running }

func (v *visit) follow() tea.Cmd {
	v.table, v.closesAt = v.visitor.Table(), v.visitor.Lobby().ClosesAt()
	var now place
	if v.table != nil {
		now = place{v.table.ID, v.table.Seat, v.table.Match != nil}
	} else {
		v.hall.refresh()
	}
	if now == v.place {
		return nil
	}
	if closer, ok := v.showing.(screen.Closer); ok {
		closer.Close()
	}
	switch v.place = now; {
	case v.table == nil:
		v.showing = v.hall
	case now.running:
		v.showing = v.matchScreen()
	default:
		v.showing = &waitingRoom{v}
	}
	return v.showing.Init()
}

// wait ticks only while something counts down.
func (v *visit) wait() tea.Cmd {
	counting := !v.closesAt.IsZero() || v.table != nil && v.table.Phase == lobby.Waiting && !v.table.StartsAt.IsZero()
	return func() tea.Msg {
		var tick <-chan time.Time
		if counting {
			tick = time.After(time.Second / 4)
		}
		select {
		case <-v.ctx.Done():
			return nil
		case <-v.visitor.Changed():
		case <-tick:
		}
		return changed{}
	}
}

// try shows why the lobby refused something, if it did.
func try(title string, err error) tea.Cmd {
	if err != nil {
		return screen.Open(screen.Failure(title, err))
	}
	return nil
}
