package lobby

import (
	"context"
	"time"

	"github.com/agon/agon/internal/tui/screen"
	"github.com/agon/agon/internal/tui/standings"
)

// standingsScreen offers no match to watch, since each viewer's replay would
// cost the host a whole match, outside the pool.
func (v *visit) standingsScreen(name string) screen.Screen {
	return screen.Loading(v.ctx, "the tournament", func(ctx context.Context) (screen.Screen, error) {
		loaded, err := v.visitor.Lobby().Tournament(ctx, name)
		if err != nil {
			return nil, err
		}
		return standings.New(v.ctx, standings.Config{Tournament: loaded, Every: 2 * time.Second}), nil
	})
}
