package poker

import (
	"math/rand/v2"

	"github.com/agon/agon/players"
	"github.com/agon/agon/rules/poker"
)

// A habit is a strategy with no memory and no dice.
type habit struct {
	offer           func(*poker.Observation) int
	launches, joins func(*poker.Observation) bool
}

func (h habit) bid(o *poker.Observation) poker.Action {
	return poker.Action{Bid: affordable(o, h.offer(o)), Launch: h.launches(o)}
}

func (h habit) join(o *poker.Observation) bool { return h.joins(o) }

func (h habit) named(name, help string) players.Strategy {
	return seat(name, help, func(*rand.Rand) policy { return h })
}

// originals are the six strategies that came with the game, by their own names.
func originals() []players.Strategy {
	var (
		always     = func(*poker.Observation) bool { return true }
		never      = func(*poker.Observation) bool { return false }
		baseReward = func(o *poker.Observation) int { return o.Public.BaseReward }
		underbid   = func(o *poker.Observation) int { return lastPrice(o) - 1 }
		double     = func(o *poker.Observation) int { return 2 * lastPrice(o) }
	)
	return []players.Strategy{
		habit{baseReward, techOver(10), techOver(15)}.named("SpongeBob", "Bids the known reward; launches with over 10 tech, joins with over 15"),
		habit{flat(0), always, always}.named("AlwaysLaunch", "Bids 0 and flies every mission"),
		habit{underbid, never, always}.named("PassiveLauncher", "Bids one under the last price; never launches, always joins"),
		habit{double, always, never}.named("AggressiveLauncher", "Bids twice the last price; always launches, never joins"),
		habit{flat(2), always, never}.named("EVBot", "Bids 2; always launches, never joins"),
		habit{flat(0), never, never}.named("Observer", "Bids 0 and never flies"),
	}
}

func flat(bid int) func(*poker.Observation) int {
	return func(*poker.Observation) int { return bid }
}

func techOver(limit int) func(*poker.Observation) bool {
	return func(o *poker.Observation) bool { return o.Private.Tech > limit }
}
