package schedule

import "math"

// A Finish is how one seat fared in a match.
type Finish struct {
	Score  float64 // minus infinity for none
	Rank   int
	Faults int
	// Forfeit says that a fault put the seat out. It then scores nothing and loses
	// to all, whatever the game's own rules make of it.
	Forfeit bool
	Peak    float64
}

// A Tally counts how one entrant fared against another.
type Tally struct{ Wins, Draws, Losses int }

// Matches says how often the two met.
func (t Tally) Matches() int { return t.Wins + t.Draws + t.Losses }

// Points counts a win as one and a draw as a half.
func (t Tally) Points() float64 { return float64(t.Wins) + float64(t.Draws)/2 }

// An account holds whole numbers only, so that no sum depends on its order.
type account struct {
	units      int // two for each rival beaten and one for each tied
	milliScore float64
	peak       float64

	matches, wins, faults, forfeits, byes int
	// reached orders a knockout: the last round played, more for the finalists.
	reached, outIn int
}

// A ledger sums up results.
type ledger struct {
	rules    Rules
	accounts []account
	cross    [][]Tally
}

func newLedger(rules Rules, entrants int) *ledger {
	l := &ledger{rules: rules, accounts: make([]account, entrants), cross: make([][]Tally, entrants)}
	for i := range l.cross {
		l.cross[i] = make([]Tally, entrants)
	}
	return l
}

// unitsPerPoint makes beating every rival at a table worth one point.
func (l *ledger) unitsPerPoint() int { return 2 * (l.rules.Seats - 1) }

func (l *ledger) add(entrants []int, seats []Finish) {
	for i, seat := range seats {
		a, units := &l.accounts[entrants[i]], 0
		for j, rival := range seats {
			if i != j {
				units += l.cross[entrants[i]][entrants[j]].Count(seat, rival)
			}
		}
		a.matches++
		a.units += units
		a.faults += seat.Faults
		if units == l.unitsPerPoint() {
			a.wins++
		}
		if seat.Forfeit {
			a.forfeits++
			continue
		}
		a.peak = max(a.peak, seat.Peak)
		if !math.IsInf(seat.Score, 0) {
			a.milliScore += math.Round(seat.Score * 1000)
		}
	}
}

// Count books how one seat fared against another, and gives its half points.
func (t *Tally) Count(seat, rival Finish) int {
	switch {
	case seat.Forfeit || !rival.Forfeit && seat.Rank > rival.Rank:
		t.Losses++
		return 0
	case !rival.Forfeit && seat.Rank == rival.Rank:
		t.Draws++
		return 1
	}
	t.Wins++
	return 2
}
