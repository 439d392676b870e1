package hexplay

import (
	"context"
	"sync"
	"time"

	"github.com/agon/agon/players"
	"github.com/agon/agon/players/internal/search"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/hex"
)

// Analyst judges positions with a design's engine, on one core. It is safe for
// concurrent use. Engines are pooled, so the proofs of one position serve the
// next, and an idle Analyst holds no memory.
func Analyst(design Design) players.Analyst {
	engines := sync.Pool{New: func() any {
		return design.Build(Setup{Threads: 1, Memory: defaultMemory << 20})
	}}
	return func(ctx context.Context, observation rules.Observation, think time.Duration) players.Analysis {
		position := observation.(*hex.Position)
		switch {
		case position.Winner == position.ToMove:
			return players.Analysis{Value: 1, Proven: true}
		case position.Winner != hex.Nobody:
			return players.Analysis{Value: -1, Proven: true}
		case len(position.Legal) == 0:
			return players.Analysis{}
		}
		engine := engines.Get().(Engine)
		defer engines.Put(engine)
		return engine(position, search.Budget{Deadline: time.Now().Add(think), Done: ctx.Done()})
	}
}
