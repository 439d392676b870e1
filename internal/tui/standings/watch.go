package standings

import (
	"context"
	"fmt"

	"github.com/agon/agon/internal/match/live"
	"github.com/agon/agon/internal/tui/play"
	"github.com/agon/agon/internal/tui/screen"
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
		watched, err := live.Start(m.ctx, live.Config{
			Open: func(live.Seating) (live.Sitting, error) { return live.Sitting{Config: shadow}, nil },
			Rate: game.Board.Rate(len(shadow.Seats)),
		})
		if err != nil {
			return nil, err
		}
		config := play.Config{Game: game, Source: watched, Left: watched.Close, Note: func() string { return fmt.Sprint("match ", number+1) }}
		if m.Organiser != nil {
			config.Owned, config.Explain = watched, watched.Err
		}
		return play.New(m.ctx, config), nil
	})
}
