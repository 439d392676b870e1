package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/internal/games/episode"
	"github.com/agon/agon/referee/record"
)

// parseRecord reads an agon record, or a Kaggle episode as one.
func (a *app) parseRecord(ctx context.Context, data []byte) (*record.Record, catalog.Game, error) {
	stored, err := record.Parse(data, a.limits)
	if errors.Is(err, record.ErrNotRecord) && episode.Is(data) {
		stored, err = episode.Parse(ctx, data, a.limits)
	}
	if err != nil {
		return nil, catalog.Game{}, err
	}
	game, err := a.games.Find(stored.Header.Game)
	return stored, game, err
}

// openReplay reads a record or an episode from a file, and referees it again.
func (a *app) openReplay(ctx context.Context, path string) (*record.Replay, catalog.Game, error) {
	data, err := record.Load(path, a.limits)
	if err != nil {
		return nil, catalog.Game{}, badInput(err)
	}
	stored, game, err := a.parseRecord(ctx, data)
	var replay *record.Replay
	if err == nil {
		replay, err = record.Open(ctx, stored, game.Game, a.limits)
	}
	if err != nil {
		return nil, game, cmp.Or(ctx.Err(), badInput(fmt.Errorf("%s: %w", path, err)))
	}
	return replay, game, nil
}
