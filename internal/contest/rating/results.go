// Package rating turns results into ratings, and decides which of two players
// is stronger. docs/ratings.md gives the methods.
package rating

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// A Finish is where one player came in a match.
type Finish struct {
	// Key says who it is, and Name what to call them.
	Key, Name string
	Place     int // lower is better; equals are tied
}

// Results are the outcomes of many matches, without their order. The zero value
// is empty.
type Results struct {
	// Repeated is how many matches were left out for repeating another.
	Repeated int

	players  []player
	byKey    map[string]int
	outcomes map[string]*outcome
	matches  int
}

type player struct {
	key, name     string
	matches, wins int
	latest        int // the number of its latest match, in which it may have several seats
}

// An outcome is one order of finishing, and how often it happened.
type outcome struct {
	seats []seat // best first
	count int
}

type seat struct{ player, place int }

// Add counts a match. One with fewer than two players says nothing, and is ignored.
func (r *Results) Add(match []Finish) {
	if !slices.ContainsFunc(match, func(f Finish) bool { return f.Key != match[0].Key }) {
		return
	}
	if r.outcomes == nil {
		r.byKey, r.outcomes = map[string]int{}, map[string]*outcome{}
	}
	seats := make([]seat, len(match))
	for i, finish := range match {
		seats[i] = seat{r.enter(finish), finish.Place}
	}
	slices.SortFunc(seats, func(a, b seat) int {
		return cmp.Or(cmp.Compare(a.place, b.place), cmp.Compare(r.players[a.player].key, r.players[b.player].key))
	})
	if seats[0].place != seats[1].place {
		r.players[seats[0].player].wins++
	}
	signature := make([]byte, 0, 64)
	for _, s := range seats {
		signature = binary.AppendVarint(binary.AppendVarint(signature, int64(s.player)), int64(s.place))
	}
	if r.outcomes[string(signature)] == nil {
		r.outcomes[string(signature)] = &outcome{seats: seats}
	}
	r.outcomes[string(signature)].count++
	r.matches++
}

// Matches says how many matches count.
func (r *Results) Matches() int { return r.matches }

func (r *Results) enter(finish Finish) int {
	index, known := r.byKey[finish.Key]
	if !known {
		index = len(r.players)
		r.byKey[finish.Key] = index
		r.players = append(r.players, player{key: finish.Key, name: finish.Name})
	}
	p := &r.players[index]
	p.name = min(p.name, finish.Name) // of two spellings, the same one in any order
	if p.matches == 0 || p.latest != r.matches {
		p.matches, p.latest = p.matches+1, r.matches
	}
	return index
}

// canonical numbers the players by key and sorts the outcomes, so that even the
// rounding of the fit is the same whatever order the matches came in.
func (r *Results) canonical() ([]player, []outcome) {
	players := slices.Clone(r.players)
	slices.SortFunc(players, func(a, b player) int { return cmp.Compare(a.key, b.key) })
	renumbered := make([]int, len(players))
	for i, p := range players {
		renumbered[r.byKey[p.key]] = i
	}
	outcomes := make([]outcome, 0, len(r.outcomes))
	for _, o := range r.outcomes {
		seats := slices.Clone(o.seats)
		for i := range seats {
			seats[i].player = renumbered[seats[i].player]
		}
		outcomes = append(outcomes, outcome{seats, o.count})
	}
	slices.SortFunc(outcomes, func(a, b outcome) int {
		return slices.CompareFunc(a.seats, b.seats, func(a, b seat) int {
			return cmp.Or(cmp.Compare(a.player, b.player), cmp.Compare(a.place, b.place))
		})
	})
	return players, outcomes
}
