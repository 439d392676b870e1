package desk

import (
	"context"
	"errors"
	"fmt"

	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/referee/record"
)

// withStore opens the store only while it is used, so that the app starts at
// once, and plays even where there can be no store.
func withStore[T any](ctx context.Context, use func(*store.Store) (T, error)) (T, error) {
	db, err := store.OpenHome(ctx)
	if err != nil {
		var none T
		return none, err
	}
	value, err := use(db)
	return value, errors.Join(err, db.Close())
}

func save(ctx context.Context, kept *record.Buffer, result *referee.Result) error {
	if result == nil {
		return nil
	}
	_, err := withStore(ctx, func(db *store.Store) (int64, error) {
		return db.Save(ctx, store.NewPlayed(store.FromApp, kept.Header, *result, kept.Bytes()))
	})
	if err != nil {
		return fmt.Errorf("the match is not in the history: %w", err)
	}
	return nil
}

// Recent lists stored matches, the newest first. It waits for the desk's own to
// close, since one that has just ended is stored only when its bots have gone.
func (d *Desk) Recent(ctx context.Context, filter store.Filter, limit int) ([]store.Summary, error) {
	if err := d.settle(ctx); err != nil {
		return nil, err
	}
	return withStore(ctx, func(db *store.Store) ([]store.Summary, error) { return db.Recent(ctx, filter, limit) })
}

// Record gives a stored match's record.
func (*Desk) Record(ctx context.Context, id int64) ([]byte, error) {
	return withStore(ctx, func(db *store.Store) ([]byte, error) { return db.Record(ctx, id) })
}

// Replay referees a record again.
func (d *Desk) Replay(ctx context.Context, data []byte) (*record.Replay, catalog.Game, error) {
	roster := d.Roster()
	stored, err := record.Parse(data, roster.Limits)
	if err != nil {
		return nil, catalog.Game{}, err
	}
	game, err := roster.Games.Find(stored.Header.Game)
	if err != nil {
		return nil, game, err
	}
	replay, err := record.Open(ctx, stored, game.Game, roster.Limits)
	return replay, game, err
}
