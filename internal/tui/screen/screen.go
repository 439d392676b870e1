// Package screen is the frame of the app: a stack of screens, the page that each
// draws, and the parts that several of them use.
package screen

import (
	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/tui/board"
)

// A Screen fills the window. Its methods are called from one goroutine and never
// wait. Keys, pastes and the mouse go to the top screen only; every other
// message goes to each open screen, so it should say whose it is.
type Screen interface {
	Init() tea.Cmd
	Update(tea.Msg) tea.Cmd
	// View draws exactly height lines of width cells, usually through a Page.
	View(theme *board.Theme, width, height int) string
}

// A Closer is a screen that holds something. Close is called once, when the
// screen is left or the app ends, and does not wait.
type Closer interface{ Close() }

// A Selectable screen can leave the mouse to the terminal, so that its text can
// be selected and copied.
type Selectable interface{ Selectable() bool }

// Resumed is sent to a screen when the one above it has gone.
type Resumed struct{}

// A move changes the stack: one screen leaves, with all above it, and one comes.
type move struct{ from, to Screen }

// Open puts a screen on top.
func Open(next Screen) tea.Cmd { return Replace(nil, next) }

// Leave closes a screen and those above it. Leaving the last one ends the app.
func Leave(s Screen) tea.Cmd { return Replace(s, nil) }

// Replace leaves one screen and opens another.
func Replace(old, next Screen) tea.Cmd { return func() tea.Msg { return move{old, next} } }
