package export

import (
	"math"
	"slices"
	"strconv"

	"github.com/agon/agon/internal/contest/schedule"
	"github.com/agon/agon/internal/contest/tournament"
	"github.com/agon/agon/internal/store"
)

// mostCrossed is the most entrants in the cross-table, which grows as their square.
const mostCrossed = 32

// An index fills the template of a site's first page.
type index struct {
	Name, Summary   string
	Played, Planned int
	Finished        bool
	Standings       []indexRow
	Crossed         []indexRow
	Byes            bool
	PeakHolders     []string
	Peak            float64
	Matches         []listedMatch
	Replays         int
}

type indexRow struct {
	tournament.Standing
	Shown   string // the points, with as many decimals as the others
	Bar     int    // percent of the leader's merit
	Against []crossCell
}

type crossCell struct {
	schedule.Tally
	Rival string
	Self  bool
	Lean  int // from -100, all lost, to 100, all won
}

type listedMatch struct {
	Number, Round int
	Seats         []store.Seat // best first
	Replay        string       // a path in the site, or nothing
}

func (t *Tournament) index(listed []listedMatch) index {
	r := &t.report
	page := index{Name: r.Name, Summary: r.Summary(), Played: r.Played, Planned: r.Planned, Finished: r.Finished, Matches: listed}
	page.PeakHolders, page.Peak = r.PeakPrize()
	page.Byes = slices.ContainsFunc(r.Standings, func(s tournament.Standing) bool { return s.Byes > 0 })
	best, decimals, crossed := 0.0, r.Decimals(), min(len(r.Standings), mostCrossed)
	for _, s := range r.Standings {
		best = max(best, r.Merit(s))
	}
	for i, s := range r.Standings {
		row := indexRow{Standing: s, Shown: strconv.FormatFloat(s.Points, 'f', decimals, 64)}
		if best > 0 {
			row.Bar = int(math.Round(100 * max(r.Merit(s), 0) / best))
		}
		for j, tally := range r.Cross[i][:crossed] {
			row.Against = append(row.Against, crossCell{tally, r.Standings[j].Name, i == j, 100 * (tally.Wins - tally.Losses) / max(tally.Matches(), 1)})
		}
		page.Standings = append(page.Standings, row)
	}
	page.Crossed = page.Standings[:crossed]
	for _, match := range listed {
		if match.Replay != "" {
			page.Replays++
		}
	}
	return page
}
