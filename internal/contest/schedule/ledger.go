package schedule

import (
	"math"

	"github.com/agon/agon/referee"
)

// A Finish is how one seat fared in a match. One that is out adds no score.
type Finish struct {
	referee.SeatResult
	Peak float64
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
		if seat.Out() {
			a.forfeits++
			continue
		}
		a.peak = max(a.peak, seat.Peak)
		if !seat.Score.None() {
			a.milliScore += math.Round(float64(seat.Score) * 1000)
		}
	}
}

// Count books how one seat fared against another, and gives its half points. Two that
// went out together both lose.
func (t *Tally) Count(seat, rival Finish) int {
	switch order := seat.Compare(rival.SeatResult); {
	case order > 0 || order == 0 && seat.Out():
		t.Losses++
		return 0
	case order == 0:
		t.Draws++
		return 1
	}
	t.Wins++
	return 2
}
