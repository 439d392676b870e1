package schedule

import (
	"slices"
)

// A Row is one entrant's line in the standings.
type Row struct {
	Entrant int `json:"-"`
	Rank    int `json:"rank"` // from 1; shared when no tie-break decides
	Matches int `json:"matches"`
	// Points are the summed scores in the Contest format. In the others a match
	// gives the share of rivals beaten, with a tie as half.
	Points   float64 `json:"points"`
	Wins     int     `json:"wins"`  // matches in which it beat every rival
	Score    float64 `json:"score"` // the game's scores, summed
	Peak     float64 `json:"peak,omitempty"`
	Faults   int     `json:"faults"`
	Forfeits int     `json:"forfeits"`
	Byes     int     `json:"byes,omitempty"`
	OutIn    int     `json:"out_in_round,omitempty"` // of a knockout
}

// Standings lists the entrants, best first.
func (s *Schedule) Standings() []Row {
	l := s.ledger
	keys := l.keys()
	rows := make([]Row, len(keys))
	for place, entrant := range orderBy(keys) {
		a := l.accounts[entrant]
		rows[place] = Row{
			Entrant: entrant, Rank: place + 1, Matches: a.matches, Points: l.points(a), Wins: a.wins,
			Score: a.milliScore / 1000, Peak: a.peak, Faults: a.faults, Forfeits: a.forfeits, Byes: a.byes, OutIn: a.outIn,
		}
		if place > 0 && slices.Equal(keys[entrant], keys[rows[place-1].Entrant]) {
			rows[place].Rank = rows[place-1].Rank
		}
	}
	return rows
}

// Against says how an entrant has fared against another.
func (s *Schedule) Against(entrant, rival int) Tally { return s.ledger.cross[entrant][rival] }

func (l *ledger) points(a account) float64 {
	if l.rules.Format == Contest {
		return a.milliScore / 1000
	}
	return float64(a.units) / float64(l.unitsPerPoint())
}

// orderBy lists the entrants best first, and equals by seed.
func orderBy(keys [][]float64) []int {
	order := upTo(len(keys))
	slices.SortStableFunc(order, func(a, b int) int { return slices.Compare(keys[b], keys[a]) })
	return order
}

// keys gives each entrant's figures in the order that they count: the format's
// own, then head-to-head among those level on these, Sonneborn-Berger, and score.
func (l *ledger) keys() [][]float64 {
	leading := make([][]float64, len(l.accounts))
	for entrant := range leading {
		leading[entrant] = l.leadingKey(entrant)
	}
	if l.rules.Format == Contest {
		return leading // the contest had no tie-break
	}
	keys := make([][]float64, len(leading))
	for entrant, key := range leading {
		headToHead, sonnebornBerger := 0, 0.0
		for rival, tally := range l.cross[entrant] {
			if slices.Equal(key, leading[rival]) {
				headToHead += tally.Wins - tally.Losses
			}
			sonnebornBerger += tally.Points() * float64(l.accounts[rival].units)
		}
		keys[entrant] = slices.Concat(key, []float64{float64(headToHead), sonnebornBerger, l.accounts[entrant].milliScore})
	}
	return keys
}

func (l *ledger) leadingKey(entrant int) []float64 {
	a := l.accounts[entrant]
	switch l.rules.Format {
	case Gauntlet:
		return []float64{float64(a.units) / float64(max(a.matches, 1))}
	case Knockout:
		stillIn := 0.0
		if a.outIn == 0 {
			stillIn = 1
		}
		return []float64{stillIn, float64(a.reached), float64(a.units)}
	case Swiss:
		buchholz := 0
		for rival, tally := range l.cross[entrant] {
			buchholz += tally.Matches() * l.accounts[rival].units
		}
		return []float64{float64(a.units), float64(buchholz)}
	default:
		return []float64{l.points(a)}
	}
}
