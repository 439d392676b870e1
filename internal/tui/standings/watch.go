package standings

import (
	"context"
	"fmt"

	"github.com/agon/agon/internal/match"
	"github.com/agon/agon/internal/match/live"
	"github.com/agon/agon/internal/tui/play"
	"github.com/agon/agon/internal/tui/screen"
)

// watch shows a match from its first move, at a speed that an eye can follow.
func (m *model) watch(number int) screen.Screen {
	return screen.Loading(m.ctx, "Opening the match", func(ctx context.Context) (screen.Screen, error) {
		game, err := m.Games.FindAt(m.Tournament.Definition.Game, m.Tournament.Definition.RulesVersion)
		if err != nil {
			return nil, err
		}
		shadow, err := m.Tournament.Shadow(ctx, number, game, m.Limits)
		if err != nil {
			return nil, err
		}
		watched, err := live.Start(m.ctx, live.Config{Runner: &match.Runner{Limits: m.Limits}, Order: shadow, Rate: game.Board.Rate(len(shadow.Plan.Seats))})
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
