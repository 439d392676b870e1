package rating

import (
	"math"
)

// A Verdict is what a Trial has shown about the new player.
type Verdict string

// The verdicts.
const (
	Undecided Verdict = "undecided"
	Stronger  Verdict = "stronger"
	Weaker    Verdict = "weaker"
	Even      Verdict = "even" // any difference is smaller than the margin
)

// A Trial is a sequential test of a new player against an old one, over pairs of
// games.
//
// For each score that the new player might truly average, imagine a gambler who
// keeps betting that it scores more, and another that it scores less. Against the
// true score the bets are fair, so by Ville's inequality a gambler's fortune ever
// reaches 2/Alpha times its start with probability at most Alpha/2. The scores
// that nobody has got rich against are thus an interval that holds at every
// moment, however the pairs are distributed and whenever the trial stops.
type Trial struct {
	// Alpha is the greatest chance that the interval misses the true difference.
	Alpha float64
	// Margin is the difference in Elo that is too small to care about.
	Margin float64
	// Pairs counts the pairs in which the new player took 0, ½, 1, 1½ and 2 points.
	Pairs [5]int
}

// Add counts a pair in which the new player took that many half points, 0 to 4.
func (t *Trial) Add(halfPoints int) { t.Pairs[halfPoints]++ }

// Played says how many pairs have been added.
func (t *Trial) Played() (pairs int) {
	for _, count := range t.Pairs {
		pairs += count
	}
	return pairs
}

// Score is the new player's share of the points.
func (t *Trial) Score() float64 {
	if t.Played() == 0 {
		return 0.5
	}
	total := 0
	for halfPoints, count := range t.Pairs {
		total += halfPoints * count
	}
	return float64(total) / float64(4*t.Played())
}

// Verdict says what the pairs so far have shown. It agrees with Elo's interval.
func (t *Trial) Verdict() Verdict {
	mirror, edge := t.mirrored(), expectedScore(-t.Margin)
	switch {
	case t.exceeds(0.5):
		return Stronger
	case mirror.exceeds(0.5):
		return Weaker
	case t.exceeds(edge) && mirror.exceeds(edge):
		return Even
	}
	return Undecided
}

// Elo gives the new player's lead with its interval. A bound is infinite while
// one side has taken every point. The estimate is kept finite by counting half a
// point for that side's opponent.
func (t *Trial) Elo() (lead, low, high float64) {
	halfPoint := 1 / float64(4*t.Played()+2)
	mirror := t.mirrored()
	return elo(min(max(t.Score(), halfPoint), 1-halfPoint)), elo(t.lowestScore()), -elo(mirror.lowestScore())
}

func (t *Trial) mirrored() Trial {
	mirror := *t
	for i, count := range t.Pairs {
		mirror.Pairs[len(t.Pairs)-1-i] = count
	}
	return mirror
}

// exceeds reports whether betting on more than this score has made a fortune. The
// money is split over stakes from bold to timid, as the best one is not known.
func (t *Trial) exceeds(score float64) bool {
	const boldest, stakes = 0.9, 6
	fortune := 0.0
	for i := range stakes {
		stake, growth := math.Ldexp(boldest, -i), 0.0
		for halfPoints, count := range t.Pairs {
			growth += float64(count) * math.Log1p(stake*(float64(halfPoints)/4/score-1))
		}
		fortune += math.Exp(growth) / stakes
	}
	return fortune >= 2/t.Alpha
}

func (t *Trial) lowestScore() float64 {
	low, high := 0.0, 1.0
	for range 40 {
		if middle := (low + high) / 2; t.exceeds(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

func expectedScore(lead float64) float64 { return 1 / (1 + math.Exp(-lead/eloPerUnit)) }

func elo(score float64) float64 { return eloPerUnit * math.Log(score/(1-score)) }
