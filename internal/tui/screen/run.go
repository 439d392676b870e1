package screen

import (
	"cmp"
	"context"

	tea "charm.land/bubbletea/v2"
)

// Run runs screens on this terminal until the last is left, or the context ends.
func Run(ctx context.Context, first Screen) error {
	app := NewApp(first)
	defer app.Close()
	// The screens keep to 60 frames a second. A renderer at the same rate would drift
	// against them and drop some.
	const rendererRate = 120
	_, err := tea.NewProgram(app, tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithFPS(rendererRate)).Run()
	return cmp.Or(ctx.Err(), err)
}
