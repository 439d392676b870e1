// Package terminal shows a Bubble Tea model on a terminal at the far end of a
// stream.
//
// Bubble Tea runs the model, but does not draw it. Its renderer keeps two grids
// of 112-byte cells, parses the whole view for each frame, and stalls the model
// while a write blocks. That suits one local terminal and not hundreds of
// remote ones. Here a view is drawn only when the stream can take a frame.
package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
)

// A Size is a window's, in cells.
type Size struct{ Width, Height int }

// The largest window that is drawn. A larger one is filled this far.
const maxWidth, maxHeight = 320, 100

func (s Size) bounded() Size {
	if s.Width <= 0 || s.Height <= 0 {
		return Size{80, 24}
	}
	return Size{min(s.Width, maxWidth), min(s.Height, maxHeight)}
}

// Config describes one terminal.
type Config struct {
	// Stream carries keys in and frames out. The caller closes it after Run, or
	// before, to end a write that is stuck.
	Stream      io.ReadWriter
	Term        string
	Environment []string // the visitor's, for the model
	Profile     colorprofile.Profile
	// Size is the window's at the start, and Sizes gives each change.
	Size  Size
	Sizes <-chan Size
	// KeyRate is how many keys and clicks are taken a second.
	KeyRate int
	// OutputRate is how many bytes a second are sent, by skipping frames.
	OutputRate  int
	FrameBudget *FrameBudget
}

// Run shows a model until it quits, the input ends or the context does. A panic
// in the model or its commands comes back as an error.
func Run(ctx context.Context, config Config, model tea.Model) (err error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	shared := &sharedModel{model: model, size: config.Size.bounded(), stale: newFlag(), keyed: newFlag()}
	program := tea.NewProgram(shared,
		tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithoutRenderer(), tea.WithFPS(1),
		tea.WithInput(nil), tea.WithOutput(io.Discard), tea.WithColorProfile(config.Profile),
		tea.WithEnvironment(append([]string{"TERM=" + config.Term}, config.Environment...)))

	// The reader outlives Run until the stream closes, as nothing else ends a Read.
	go func() { stop(Guarded(func() error { return readInput(ctx, config, program.Send) })) }()
	var running sync.WaitGroup
	running.Go(func() { stop(Guarded(func() error { return newPainter(config, shared).run(ctx) })) })
	running.Go(func() { followSize(ctx, config.Sizes, program) })

	_, err = program.Run()
	if errors.Is(err, tea.ErrProgramPanic) {
		stop(tea.ErrProgramPanic)
	}
	stop(nil)
	running.Wait()
	_, _ = io.WriteString(config.Stream, leaveScreen) // the far end may be gone
	if err = context.Cause(ctx); errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// Guarded gives a panic in work as a tea.ErrProgramPanic, with its stack.
func Guarded(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v\n%s", tea.ErrProgramPanic, cause, debug.Stack())
		}
	}()
	return work()
}

func followSize(ctx context.Context, sizes <-chan Size, program *tea.Program) {
	for {
		select {
		case <-ctx.Done():
			return
		case size := <-sizes:
			program.Send(size.bounded())
		}
	}
}
