package tui

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/internal/match/live"
	"github.com/agon/agon/internal/tui/play"
	"github.com/agon/agon/internal/tui/screen"
	"github.com/agon/agon/net/wire"
	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
)

// Away lets the person at this terminal play one match that is refereed at the
// other end of a stream. The bot's Seat gives only their name.
func Away(ctx context.Context, games catalog.Catalog, bot wire.Bot, stream io.ReadWriter) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var game catalog.Game // set before the seat starts
	seat := live.NewAway(func(start players.Start) func(rules.Observation) rules.Scene { return game.Board.Scenes(start) })
	named := bot.Seat
	bot.Log = nil // a print would tear the screen
	bot.Seat = func(asked *rules.Game) (players.Player, string, error) {
		game, _ = games.Find(asked.Name) // the bot has only these
		_, name, err := named(asked)
		seat.Name, seat.Wants = name, game.Board.Wants
		return seat, name, err
	}
	var failure error // set once gone is closed
	gone := make(chan struct{})
	go func() {
		_, failure = bot.Play(ctx, stream)
		close(gone)
		seat.Leave()
	}()
	explain := func() error {
		select {
		case <-gone:
			return failure
		default:
			return nil
		}
	}
	err := screen.Run(ctx, screen.Loading(ctx, "Joining the match", func(waiting context.Context) (screen.Screen, error) {
		select {
		case <-seat.Started():
		case <-gone:
			return nil, cmp.Or(failure, errors.New("the match is over"))
		case <-waiting.Done():
			return nil, waiting.Err()
		}
		return play.New(ctx, play.Config{
			Game: game, Source: seat, Seats: []int{seat.Greeting().Seat}, Explain: explain,
			Question: "The match is not over. Leaving gives up your seat.",
		}), nil
	}))
	return cmp.Or(err, explain())
}
