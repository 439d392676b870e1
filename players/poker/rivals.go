package poker

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/agon/agon/rules/poker"
)

const (
	// luck is how far a bankroll drifts in a round, in usual rewards.
	luck = 3
	// rememberedRounds is how many past holdings of a rival stand for its future ones.
	rememberedRounds = 16
	learningRate     = 0.25
	// recency is the weight of the latest round in a running mean.
	recency = 0.1
)

// A holding is a belief about a hidden sum of tech.
type holding struct{ mean, variance float64 }

// add allows for draws from 0 to n-1.
func (h *holding) add(draws, n int) {
	h.mean += float64(draws) * meanDraw(n)
	h.variance += float64(draws) * (float64(n)*float64(n) - 1) / 12
}

func meanDraw(n int) float64 { return float64(n-1) / 2 }

func (h holding) sample(random *rand.Rand) float64 {
	return max(0, h.mean+math.Sqrt(h.variance)*random.NormFloat64())
}

// A rival is what the public record says about one seat. Every gain of tech is
// announced, though not its size, and a mission spends it all.
type rival struct {
	tech holding
	past []holding // at the latest missions
	wins float64   // auctions won in a round, as a running mean
	// taste is a logistic model of whether it flies: a constant, and the weights
	// of the asteroid's known reward and of its own tech.
	taste [3]float64
	// threat is its rough chance to be the one to beat. The rivals' sum to 1.
	threat float64
}

// cues are what taste weighs, in logarithms and near 0 in an ordinary round.
type cues [3]float64

func (r *rival) flies(c cues) float64 {
	return 1 / (1 + math.Exp(-(r.taste[0]*c[0] + r.taste[1]*c[1] + r.taste[2]*c[2])))
}

func (r *rival) learn(c cues, flew bool) {
	surprise := -r.flies(c)
	if flew {
		surprise++
	}
	for i := range r.taste {
		r.taste[i] += learningRate * surprise * c[i]
	}
}

// A table follows every seat through the public record.
type table struct {
	settings poker.Settings
	rivals   []rival // by seat, the player's own too

	round, mission int // the latest seen
	auction        [2]int
	auctions       float64 // in a round, as a running mean
	known          float64 // this round's reward, as far as it was seen
}

func newTable(public *poker.Public) *table {
	t := &table{settings: public.Options, rivals: make([]rival, len(public.Players)), round: public.Round - 1}
	for i := range t.rivals {
		t.rivals[i].taste = [3]float64{0.5, 0.5, 0.5}
		if public.Round == 1 {
			t.rivals[i].tech.mean = float64(public.Options.InitialTech)
		}
	}
	if public.LastMission != nil {
		t.mission = public.LastMission.Round
	}
	return t
}

// follow takes in what is new, and reports whether that includes an auction.
func (t *table) follow(public *poker.Public) (newAuction bool) {
	if a := public.LastAuction; a != nil && t.auction != [2]int{a.Round, a.Auction} {
		t.auction, newAuction = [2]int{a.Round, a.Auction}, true
		t.auctions += recency
		for _, seat := range a.Winners {
			t.rivals[seat].tech.add(1, t.settings.BidTech)
			t.rivals[seat].wins += recency
		}
	}
	if m := public.LastMission; m != nil && t.mission != m.Round {
		t.mission = m.Round
		t.auctions *= 1 - recency
		for seat := range t.rivals {
			t.land(&t.rivals[seat], slices.Contains(m.Participants, seat))
		}
	}
	for seat := range t.rivals {
		t.rivals[seat].tech.add(public.Round-t.round, t.settings.BaseTech)
	}
	t.round, t.known = public.Round, knownReward(public)
	return newAuction
}

func (t *table) land(r *rival, flew bool) {
	r.learn(t.cues(t.known, r.tech), flew)
	r.wins *= 1 - recency
	if len(r.past) == rememberedRounds {
		r.past = slices.Delete(r.past, 0, 1)
	}
	if r.past = append(r.past, r.tech); flew {
		r.tech = holding{}
	}
}

// weighThreats favours the richest rivals, the more so the fewer rounds are left.
func (t *table) weighThreats(o *poker.Observation) {
	swing := 1 + luck*t.settings.RewardScale*math.Sqrt(float64(max(0, t.settings.Rounds-t.round)))
	score := func(seat int) float64 { return float64(o.Public.Players[seat].Bankroll - o.Public.Players[seat].Debt) }
	top, total := math.Inf(-1), 0.0
	for seat := range rivalSeats(o) {
		top = max(top, score(seat))
	}
	for seat := range rivalSeats(o) {
		t.rivals[seat].threat = math.Exp((score(seat) - top) / swing)
		total += t.rivals[seat].threat
	}
	for seat := range rivalSeats(o) {
		t.rivals[seat].threat /= total
	}
}

// rivalSeats yields the other seats that are still in the game.
func rivalSeats(o *poker.Observation) iter.Seq[int] {
	return func(yield func(int) bool) {
		for seat := range o.Public.Players {
			if seat != o.Private.Seat && !o.Public.Players[seat].Out() && !yield(seat) {
				return
			}
		}
	}
}

func (t *table) cues(known float64, tech holding) cues {
	return cues{1, math.Log((1 + known) / (1 + t.settings.RewardScale)), math.Log((1 + tech.mean) / float64(t.settings.BaseTech))}
}

func knownReward(public *poker.Public) float64 {
	known := public.BaseReward
	for _, part := range public.Revealed {
		known += part
	}
	return float64(known)
}

// hiddenReward is the mean of the parts that are still face down.
func hiddenReward(settings *poker.Settings, revealed int) float64 {
	parts := float64(settings.Reveals + 1)
	mean := settings.RewardScale*math.Sqrt(math.E)/parts - 0.5 // a part is rounded down
	return max(0, mean) * (parts - float64(revealed))
}
