// Package gndserver hosts the Gopher and Dodo course's clients: it checks their
// groups' passwords, finds them opponents, and stores their matches.
package gndserver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/internal/net/gnd"
	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/players"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/referee/record"
	"github.com/agon/agon/rules/hex"
)

// maxMatches is how many matches run at once. Later clients wait.
const maxMatches = 256

// Alternate is the OpponentSeat of an opponent that changes colour each match.
const Alternate = -1

// A Service referees the course's clients.
type Service struct {
	Address string
	// Plans has one plan for each game on offer. With one seat, that is every
	// client's opponent. With none, clients play each other.
	Plans []seats.Plan
	// OpponentSeat is hex.Red, hex.Blue or Alternate.
	OpponentSeat int
	Opener       *seats.Opener
	Store        *store.Store
	// Report takes a line about each event, from any goroutine.
	Report func(line string)

	server *gnd.Server
}

// Listen opens the port and reports it.
func (s *Service) Listen() error {
	config := gnd.Config{Address: s.Address, Admit: newDoorkeeper(s.Store).admit, MaxBody: s.Opener.Limits.Line()}
	for _, plan := range s.Plans {
		config.Games = append(config.Games, plan.Game.Name)
	}
	s.server = gnd.NewServer(config)
	url, err := s.server.Listen()
	if err == nil {
		s.Report(fmt.Sprintf("Course clients can play %s at %s", strings.Join(config.Games, " and "), url))
	}
	return err
}

// Serve follows Listen, and runs until the context ends.
func (s *Service) Serve(ctx context.Context) error {
	plans := map[string]seats.Plan{}
	for _, plan := range s.Plans {
		plans[plan.Game.Name] = plan
	}
	var matches errgroup.Group
	matches.SetLimit(maxMatches)
	for number := 0; ; number++ {
		table, err := s.server.Take(ctx, 2-len(s.Plans[0].Seats))
		if err != nil {
			return errors.Join(matches.Wait(), s.server.Close())
		}
		matches.Go(func() error {
			if err := s.play(ctx, plans[table.Game], table.Clients, number); err != nil && ctx.Err() == nil {
				s.Report(fmt.Sprintf("A match of %s failed: %v", table.Game, err))
			}
			return nil
		})
	}
}

// seat gives the match of these clients, who are Red and Blue in order of arrival
// unless there is an opponent.
func (s *Service) seat(plan seats.Plan, clients []*gnd.Client, number int) (referee.Config, error) {
	config, err := s.Opener.Match(plan, referee.NewSeed())
	for _, client := range clients {
		config.Seats = append(config.Seats, referee.Seat{Player: client, Kind: string(seats.GND)})
	}
	opponentIsBlue := s.OpponentSeat == hex.Blue || s.OpponentSeat == Alternate && number%2 == 0
	if len(plan.Seats) > 0 && opponentIsBlue {
		slices.Reverse(config.Seats)
	}
	return config, err
}

func (s *Service) play(ctx context.Context, plan seats.Plan, clients []*gnd.Client, number int) error {
	var match *referee.Match
	recorder := record.NewBuffer()
	config, err := s.seat(plan, clients, number)
	if err == nil {
		config.Observers = []referee.Observer{recorder}
		match, err = referee.New(config)
	}
	if err != nil {
		for _, client := range clients {
			err = errors.Join(err, client.Close())
		}
		return err
	}
	result, err := match.Run(ctx)
	if err != nil {
		return err
	}
	played := store.NewPlayed(store.FromGnd, recorder.Header, result, recorder.Bytes())
	for i, seat := range config.Seats {
		played.Seats[i].Identity = identity(seat.Player)
	}
	// A group that plays itself is only testing.
	played.Rated = played.Seats[hex.Red].Identity != played.Seats[hex.Blue].Identity
	_, err = s.Store.Save(context.WithoutCancel(ctx), played)
	s.Report(summary(result))
	return errors.Join(recorder.Err(), err)
}

func identity(player players.Player) string {
	if client, ok := player.(*gnd.Client); ok {
		return storedGroup(client.Group).Identity()
	}
	return ""
}

func summary(result referee.Result) string {
	winner := hex.Red
	if result.Seats[hex.Blue].Rank < result.Seats[hex.Red].Rank {
		winner = hex.Blue
	}
	loser := result.Seats[1-winner]
	line := fmt.Sprintf("%s: %s (%s) beat %s", result.Game, result.Seats[winner].Name, hex.SeatName(winner), loser.Name)
	if loser.Status != players.OK {
		return fmt.Sprintf("%s by forfeit: %s", line, loser.Reason)
	}
	return fmt.Sprintf("%s in %d moves", line, result.Turns)
}
