package lobby

import (
	"context"
	"sync"

	"github.com/agon/agon/internal/contest/tournament"
)

// tournaments are those that somebody has looked at, by id, as a deleted one frees its name.
type tournaments struct {
	mu     sync.Mutex
	loaded map[int64]*tournament.Tournament
}

// Tournament gives one of the store's tournaments. It is read once for all
// visitors, and so not given up when one of them loses patience.
func (l *Lobby) Tournament(ctx context.Context, name string) (*tournament.Tournament, error) {
	all := &l.tournaments
	all.mu.Lock()
	defer all.mu.Unlock()
	stored, err := l.store.Tournament(ctx, name)
	if known, ok := all.loaded[stored.ID]; err == nil && ok {
		return known, nil
	}
	loaded, err := tournament.Load(context.WithoutCancel(ctx), l.store, name)
	if err != nil {
		return nil, l.storeFailed(err)
	}
	all.loaded[stored.ID] = loaded
	return loaded, nil
}
