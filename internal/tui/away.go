package tui

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/internal/match/live"
	"github.com/agon/agon/internal/tui/kits"
	"github.com/agon/agon/internal/tui/play"
	"github.com/agon/agon/internal/tui/screen"
	"github.com/agon/agon/net/wire"
	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
)

// Away lets the person at this terminal play one match that is refereed at the
// other end of a stream. The bot's Seat gives only their name.
func Away(ctx context.Context, bot wire.Bot, stream io.ReadWriter) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	seat := live.NewAway(func(start players.Start) func(rules.Observation) rules.Scene {
		return kits.For(start.Game.Name).Scenes(start)
	})
	named := bot.Seat
	bot.Log = func(string) {} // a print would tear the screen
	bot.Seat = func(game catalog.Game) (players.Player, string, error) {
		_, name, err := named(game)
		seat.Name, seat.Wants = name, kits.For(game.Name).Wants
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
		game, err := bot.Games.Find(seat.Greeting().Game.Name)
		if err != nil {
			return nil, err
		}
		return play.New(ctx, play.Config{
			Game: game, Source: seat, Seats: []int{seat.Greeting().Seat}, Explain: explain,
			Question: "The match is not over. Leaving gives up your seat.",
		}), nil
	}))
	return cmp.Or(err, explain())
}
