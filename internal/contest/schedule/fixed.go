package schedule

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/agon/agon/rules"
)

// everyTableUpTo is the most tables that a round of many-seat matches may have
// and still seat every combination of entrants.
const everyTableUpTo = 100

// once is a format whose pairings are all known at the start.
type once struct{ stage *stage }

func (o *once) next(*ledger) *stage {
	only := o.stage
	o.stage = nil
	return only
}

func (*once) later() int { return 0 }

func roundRobin(r Rules, entrants int) *stage {
	s := &stage{sets: r.Rounds, unrotated: r.Format == Contest}
	switch {
	case r.Seats == 2:
		s.tables = allPairs(entrants)
		return s
	case combin.GeneralizedBinomial(float64(entrants), float64(r.Seats)) < everyTableUpTo+0.5:
		s.tables = combin.Combinations(entrants, r.Seats)
	default:
		s.tables = covering(entrants, r.Seats)
	}
	if !s.unrotated || len(s.tables) > 1 {
		s.relabel = func(seed uint64) []int { return shuffled(entrants, 0, seed) }
	}
	return s
}

// allPairs orders the pairs by the circle method, so that all entrants move
// through the round together.
func allPairs(entrants int) [][]int {
	circle := entrants - 1 + entrants%2 // odd; one more place stands outside it
	var pairs [][]int
	for turn := range circle {
		if circle < entrants {
			pairs = append(pairs, []int{turn, circle})
		}
		for reach := 1; reach <= circle/2; reach++ {
			pairs = append(pairs, []int{(turn + reach) % circle, (turn - reach + circle) % circle})
		}
	}
	return pairs
}

// covering gives few tables at which every two entrants meet, and all play equally
// often. With the entrants in a circle, it finds patterns that between them span
// every distance, and turns each pattern once round.
func covering(entrants, seats int) [][]int {
	var tables [][]int
	spanned := make([]bool, entrants/2+1)
	spanned[0] = true
	for slices.Contains(spanned, false) {
		pattern := []int{0}
		for len(pattern) < seats {
			pattern = append(pattern, spanMost(pattern, spanned, entrants))
		}
		for turn := range entrants {
			table := make([]int, seats)
			for i, place := range pattern {
				table[i] = (place + turn) % entrants
			}
			tables = append(tables, table)
		}
	}
	return tables
}

// spanMost picks the place that adds most new distances to a pattern, and marks them.
func spanMost(pattern []int, spanned []bool, circle int) (best int) {
	var bestNew []int
	for place := range circle {
		if slices.Contains(pattern, place) {
			continue
		}
		var distances []int
		for _, other := range pattern {
			gap := max(place-other, other-place)
			if distance := min(gap, circle-gap); !spanned[distance] && !slices.Contains(distances, distance) {
				distances = append(distances, distance)
			}
		}
		if best == 0 || len(distances) > len(bestNew) {
			best, bestNew = place, distances
		}
	}
	for _, distance := range bestNew {
		spanned[distance] = true
	}
	return best
}

// gauntlet seats the first entrant with each run of the others.
func gauntlet(r Rules, entrants int) *stage {
	s := &stage{sets: r.Rounds}
	field := entrants - 1
	for start := range field {
		table := []int{0}
		for i := range r.Seats - 1 {
			table = append(table, 1+(start+i)%field)
		}
		if s.tables = append(s.tables, table); r.Seats == entrants {
			break
		}
	}
	if r.Seats > 2 {
		s.relabel = func(seed uint64) []int { return shuffled(entrants, 1, seed) }
	}
	return s
}

// shuffled permutes the entrants but for the first few, so that tables and
// neighbours differ from round to round.
func shuffled(entrants, fixed int, seed uint64) []int {
	source := rules.NewSource(rules.DeriveSeed(seed, "tables", 0))
	order := upTo(entrants)
	rest := order[fixed:]
	rand.New(&source).Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
	return order
}

func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}
