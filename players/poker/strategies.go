// Package poker holds the built-in strategies of Space Mining Poker.
package poker

import (
	"context"
	"math/rand/v2"

	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/poker"
)

// Strategies lists the built-in ways to play.
func Strategies() []players.Strategy {
	return append([]players.Strategy{
		seat("random", "Bids a little, and launches and joins on the toss of a coin", newRandom),
		seat("best", "Saves its tech for rich asteroids", newSaver),
	}, originals()...)
}

// A policy decides for one seat of one match.
type policy interface {
	bid(*poker.Observation) poker.Action
	join(*poker.Observation) bool
}

func seat(name, help string, newPolicy func(*rand.Rand) policy) players.Strategy {
	return players.Strategy{Name: name, Help: help, New: func(start players.Start, _ rules.Options) (players.Mover, error) {
		return &mover{policy: newPolicy(rand.New(new(rules.NewSource(start.Seed))))}, nil
	}}
}

type mover struct {
	policy policy
	action poker.Action
}

func (m *mover) Move(_ context.Context, turn players.Turn) rules.Action {
	if o := turn.Observation.(*poker.Observation); o.Phase == poker.Joining {
		m.action = poker.Join(m.policy.join(o))
	} else {
		m.action = m.policy.bid(o)
	}
	return &m.action
}

// affordable caps a bid at the bankroll.
func affordable(o *poker.Observation, bid int) int {
	return min(bid, o.Me().Bankroll, poker.MaxBid)
}

func lastPrice(o *poker.Observation) int {
	if o.Public.LastAuction == nil {
		return 0
	}
	return o.Public.LastAuction.Price
}
