package standings

import (
	"context"
	"fmt"

	"github.com/agon/agon/internal/table"
	"github.com/agon/agon/tui/internal/kits"
	"github.com/agon/agon/tui/internal/match"
	"github.com/agon/agon/tui/internal/screen"
)

// watch shows a match from its first move, at a speed that an eye can follow.
func (m *model) watch(number int) screen.Screen {
	return screen.Loading(m.ctx, "Opening the match", func(ctx context.Context) (screen.Screen, error) {
		game, err := m.Games.Find(m.Tournament.Definition.Game)
		if err != nil {
			return nil, err
		}
		shadow, err := m.Tournament.Shadow(ctx, number, game.Game, m.Limits)
		if err != nil {
			return nil, err
		}
		watched, err := table.Start(m.ctx, table.Config{
			Open: func(table.Seating) (table.Sitting, error) { return table.Sitting{Config: shadow}, nil },
			Rate: kits.For(game.Name).Rate(len(shadow.Seats)),
		})
		if err != nil {
			return nil, err
		}
		config := match.Config{Game: game, Source: watched, Left: watched.Close, Note: func() string { return fmt.Sprint("match ", number+1) }}
		if m.Organiser != nil {
			config.Owned, config.Explain = watched, watched.Err
		}
		return match.New(m.ctx, config), nil
	})
}
