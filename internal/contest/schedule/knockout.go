package schedule

import (
	"cmp"
	"slices"
)

// maxPlayOffs is how many extra sets a table plays while it is level at the cut.
const maxPlayOffs = 4

type knockout struct {
	rules    Rules
	alive    []int // by seed
	round    int
	playOffs int
	open     []heat    // the tables of this round that are not yet decided
	before   []account // as the round began
	after    int       // how many will be alive after this round
}

// A heat is one table of a knockout round.
type heat struct {
	entrants []int
	advance  int
}

// shape says how many tables a round has, and how many it puts out. At most half
// of a table goes, rounded up. The field shrinks to a power of two tables, so that
// byes come early and the last round is one full table.
func shape(alive, seats int) (tables, out int) {
	if alive == seats {
		return 1, seats - 1
	}
	target := seats
	for 2*target < alive {
		target *= 2
	}
	most := seats - seats/2
	tables = min((alive-target+most-1)/most, alive/seats)
	return tables, min(alive-target, tables*most)
}

func (k *knockout) later() (matches int) {
	for alive := k.after; alive > 1; {
		tables, out := shape(alive, k.rules.Seats)
		matches, alive = matches+tables*k.rules.Seats*k.rules.Rounds, alive-out
	}
	return matches
}

func (k *knockout) next(l *ledger) *stage {
	k.open = slices.DeleteFunc(k.open, func(h heat) bool { return k.decide(l, h) })
	sets := 1
	switch {
	case len(k.open) > 0:
		k.playOffs++
	case len(k.alive) == 1:
		return nil
	default:
		k.beginRound(l)
		sets = k.rules.Rounds
	}
	s := &stage{sets: sets, round: k.round}
	for _, h := range k.open {
		s.tables = append(s.tables, h.entrants)
	}
	return s
}

// beginRound gives the top seeds the byes, and seats the rest best with worst.
func (k *knockout) beginRound(l *ledger) {
	tables, out := shape(len(k.alive), k.rules.Seats)
	k.round, k.playOffs, k.after = k.round+1, 0, len(k.alive)-out
	byes := len(k.alive) - tables*k.rules.Seats
	k.open = make([]heat, tables)
	for i, entrant := range k.alive {
		l.accounts[entrant].reached = k.round
		if i < byes {
			l.accounts[entrant].byes++
			continue
		}
		table := (i - byes) % tables
		if (i-byes)/tables%2 == 1 {
			table = tables - 1 - table
		}
		k.open[table].entrants = append(k.open[table].entrants, entrant)
	}
	for i := range k.open {
		k.open[i].advance = k.rules.Seats - (out+i)/tables
	}
	k.before = slices.Clone(l.accounts)
}

// decide puts a heat's losers out, unless it needs a play-off.
func (k *knockout) decide(l *ledger, h heat) bool {
	units := func(e int) int { return l.accounts[e].units - k.before[e].units }
	score := func(e int) float64 { return l.accounts[e].milliScore - k.before[e].milliScore }
	order := slices.SortedFunc(slices.Values(h.entrants), func(a, b int) int {
		return cmp.Or(cmp.Compare(units(b), units(a)), cmp.Compare(score(b), score(a)), cmp.Compare(a, b))
	})
	if units(order[h.advance-1]) == units(order[h.advance]) && k.playOffs < maxPlayOffs {
		return false
	}
	if k.after == 1 {
		for place, entrant := range order {
			l.accounts[entrant].reached += len(order) - place
		}
	}
	for _, entrant := range order[h.advance:] {
		l.accounts[entrant].outIn = k.round
	}
	k.alive = slices.DeleteFunc(k.alive, func(e int) bool { return l.accounts[e].outIn > 0 })
	return true
}
