package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/limits"
	"github.com/agon/agon/referee/record"
)

// A Library opens records. Everything that reads one goes through it.
type Library struct {
	Games  catalog.Catalog
	Limits limits.Input
}

// A Recording is a record that has been refereed again.
type Recording struct {
	*record.Replay
	// Game has the rules that the match was played under.
	Game catalog.Game
}

// Open reads a record or a Kaggle episode, gzipped or not. It may be cut off, but
// must be unaltered and follow from the rules.
func (l Library) Open(ctx context.Context, data []byte) (Recording, error) {
	stored, err := record.Parse(data, l.Limits)
	for _, game := range l.Games {
		if errors.Is(err, record.ErrNotRecord) && game.ReadEpisode != nil {
			stored, err = game.ReadEpisode(ctx, data, l.Limits)
		}
	}
	if err != nil {
		return Recording{}, err
	}
	game, err := l.Games.FindAt(stored.Header.Game, stored.Header.Rules)
	if err != nil {
		return Recording{}, err
	}
	replay, err := record.Open(ctx, stored, game.Game, l.Limits)
	return Recording{replay, game}, err
}

// OpenFile is Open for a path.
func (l Library) OpenFile(ctx context.Context, path string) (Recording, error) {
	data, err := record.Load(path, l.Limits)
	if err != nil {
		return Recording{}, err
	}
	opened, err := l.Open(ctx, data)
	if err != nil {
		err = cmp.Or(ctx.Err(), fmt.Errorf("%s: %w", text.Line(path), err))
	}
	return opened, err
}
