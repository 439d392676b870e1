package screen

import (
	"context"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/tui/board"
)

// Loading stands in for a screen that takes time to make, and gives way to it or
// to the failure. The context that load gets ends when Loading is left.
func Loading(ctx context.Context, what string, load func(context.Context) (Screen, error)) Screen {
	l := &loading{what: what, load: load}
	l.ctx, l.cancel = context.WithCancel(ctx)
	return l
}

type loading struct {
	ctx    context.Context
	cancel context.CancelFunc
	what   string
	load   func(context.Context) (Screen, error)
	waited time.Duration
}

type spin struct{ screen *loading }

const spinTime = 100 * time.Millisecond

func (l *loading) Init() tea.Cmd {
	return tea.Batch(l.spin(), func() tea.Msg {
		next, err := l.load(l.ctx)
		if err != nil {
			next = Failure(l.what+" failed", err)
		}
		return move{l, next}
	})
}

func (l *loading) spin() tea.Cmd {
	return tea.Tick(spinTime, func(time.Time) tea.Msg { return spin{l} })
}

func (l *loading) Close() { l.cancel() }

func (l *loading) Update(msg tea.Msg) tea.Cmd {
	if tick, ok := msg.(spin); ok && tick.screen == l {
		l.waited += spinTime
		return l.spin()
	}
	if press, ok := msg.(tea.KeyPressMsg); ok && key.Matches(press, Back()) {
		return Leave(l)
	}
	return nil
}

func (l *loading) View(theme *board.Theme, width, height int) string {
	return Page{Pinned: []key.Binding{Back()}}.Draw(theme, width, height, func(a canvas.Area) {
		if l.waited > 0 {
			a.PrintCenter(a.H/2, widget.Plain(widget.Spinner(l.waited)+" "+l.what, theme.Muted))
		}
	})
}
