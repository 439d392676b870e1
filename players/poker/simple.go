package poker

import (
	"math/rand/v2"

	"github.com/agon/agon/rules/poker"
)

// A gambler decides by chance alone.
type gambler struct{ random *rand.Rand }

func newRandom(random *rand.Rand) policy { return gambler{random} }

func (g gambler) bid(o *poker.Observation) poker.Action {
	return poker.Action{Bid: affordable(o, g.random.IntN(11)), Launch: g.random.IntN(2) == 0}
}

func (g gambler) join(*poker.Observation) bool { return g.random.IntN(2) == 0 }

// A regular bids low, and flies whenever it has a round's most tech.
type regular struct{ random *rand.Rand }

func newRegular(random *rand.Rand) policy { return regular{random} }

func (r regular) bid(o *poker.Observation) poker.Action {
	return poker.Action{Bid: affordable(o, r.random.IntN(6)), Launch: r.join(o)}
}

func (regular) join(o *poker.Observation) bool { return o.Private.Tech >= o.Public.Options.BaseTech }

func habitualBid(random *rand.Rand) int { return 1 + random.IntN(4) }

// A saver keeps its tech until it and the asteroid together promise enough.
type saver struct{ random *rand.Rand }

func newSaver(random *rand.Rand) policy { return saver{random} }

func (s saver) bid(o *poker.Observation) poker.Action {
	return poker.Action{Bid: affordable(o, habitualBid(s.random)), Launch: s.join(o)}
}

func (saver) join(o *poker.Observation) bool {
	settings := &o.Public.Options
	promise := float64(o.Private.Tech) * knownReward(o.Public)
	return promise > 1.5*float64(settings.BaseTech)*settings.RewardScale || o.Public.Round == settings.Rounds
}
