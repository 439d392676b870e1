package rating

import (
	"math"
	"math/rand/v2"
	"testing"
)

// playPair gives the half points of a player with that lead. In a lopsided pair
// the opening decides both games, whoever plays them.
func playPair(random *rand.Rand, lead, lopsided float64) (halfPoints int) {
	if random.Float64() < lopsided {
		return 2
	}
	chance := 0.5 + (expectedScore(lead)-0.5)/(1-lopsided)
	for range 2 {
		if random.Float64() < chance {
			halfPoints += 2
		}
	}
	return halfPoints
}

func TestErrorRatesAreWithinThoseStated(t *testing.T) {
	const alpha, margin = 0.05, 50
	for _, truth := range []struct{ lead, lopsided float64 }{{0, 0}, {0, 0.6}, {margin, 0}, {-margin, 0.6}, {200, 0}} {
		random := rand.New(rand.NewPCG(7, 8))
		verdicts, missed, pairs, share := map[Verdict]float64{}, 0.0, 0.0, 1/float64(*trials)
		for range *trials {
			trial := Trial{Alpha: alpha, Margin: margin}
			for trial.Verdict() == Undecided {
				trial.Add(playPair(random, truth.lead, truth.lopsided))
			}
			verdicts[trial.Verdict()] += share
			pairs += float64(trial.Played()) * share
			if _, low, high := trial.Elo(); truth.lead < low || truth.lead > high {
				missed += share
			}
		}
		t.Logf("lead %+.0f, %.0f%% lopsided: stronger %.1f%%, weaker %.1f%%, even %.1f%%, interval missed %.1f%%, %.0f games",
			truth.lead, 100*truth.lopsided, 100*verdicts[Stronger], 100*verdicts[Weaker], 100*verdicts[Even], 100*missed, 2*pairs)
		over := func(rate, stated float64) bool { return rate > stated+2*math.Sqrt(stated*share) }
		if truth.lead <= 0 && over(verdicts[Stronger], alpha/2) || truth.lead >= 0 && over(verdicts[Weaker], alpha/2) ||
			math.Abs(truth.lead) >= margin && over(verdicts[Even], alpha/2) || over(missed, alpha) {
			t.Errorf("%+v: too many errors", truth)
		}
	}
}

func TestTrialsWithoutChanceEnd(t *testing.T) {
	for halfPoints, want := range map[int]struct {
		verdict Verdict
		pairs   int
	}{4: {Stronger, 9}, 0: {Weaker, 9}, 2: {Even, 80}} {
		trial := Trial{Alpha: 0.05, Margin: 25}
		for trial.Verdict() == Undecided {
			trial.Add(halfPoints)
		}
		lead, low, high := trial.Elo()
		if trial.Verdict() != want.verdict || trial.Played() != want.pairs || math.IsInf(lead, 0) || !(low < lead && lead < high) {
			t.Errorf("%d half points a pair: %s after %d pairs, %v in %v to %v", halfPoints, trial.Verdict(), trial.Played(), lead, low, high)
		}
	}
}
