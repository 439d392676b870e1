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

type saver struct{}

func newSaver(*rand.Rand) policy { return saver{} }

func (s saver) bid(o *poker.Observation) poker.Action {
	return poker.Action{Bid: affordable(o, 3), Launch: s.join(o)}
}

func (saver) join(o *poker.Observation) bool { return o.Private.Tech*(o.Public.BaseReward+10) > 300 }
