package gnd

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/agon/agon/players"
)

// Seat gives a player that the next client of its game fills. Seats are filled
// in the order that they were made. When it starts, it has the server listen,
// calls open with the URL, and waits for at most the given time, or with no
// limit if that is 0.
func (s *Server) Seat(wait time.Duration, open func(start players.Start, url string)) players.Player {
	return &seat{server: s, ticket: s.ticket(), wait: wait, open: open}
}

type seat struct {
	*Client // nil until Start has found one
	server  *Server
	ticket  int
	wait    time.Duration
	open    func(players.Start, string)
}

func (s *seat) Start(ctx context.Context, start players.Start) (players.Hello, error) {
	s.server.offer(start.Game.Name)
	url, err := s.server.Listen()
	if err != nil {
		return players.Hello{}, err
	}
	s.open(start, url)
	if s.wait > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.wait)
		defer cancel()
	}
	party, err := s.server.take(ctx, &taker{ticket: s.ticket, games: []string{start.Game.Name}, count: 1})
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("no client came to %s within %v", url, s.wait)
	}
	if err != nil {
		return players.Hello{}, err
	}
	s.Client = party.Clients[0]
	return s.Client.Start(ctx, start)
}

func (s *seat) Close() error {
	if s.Client == nil {
		return nil
	}
	return s.Client.Close()
}
