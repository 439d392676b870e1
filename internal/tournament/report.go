package tournament

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/internal/tournament/schedule"
	"github.com/agon/agon/rules"
)

// A Report is a tournament at one moment, with nothing in it that may not be
// published. The caller owns it.
type Report struct {
	ID         int64 // in the store
	Name, Game string
	schedule.Rules
	Played, Planned int
	Finished        bool
	// Left is an estimate, or 0 for none, and Updated is when the last match ended.
	Left      time.Duration
	Updated   time.Time
	Standings []Standing // best first
	// Cross[i][j] is how Standings[i] has fared against Standings[j].
	Cross [][]schedule.Tally
	// Recent holds the latest matches, the newest first. Their IDs may be 0.
	Recent []store.Match
	// Running is empty unless this process runs the tournament.
	Running []Live
}

// A Standing is one entrant's line in the standings.
type Standing struct {
	Name string `json:"name"`
	schedule.Row
	// LastForfeit gives a status and a reason, which may quote the bot's log.
	LastForfeit string `json:"last_forfeit,omitempty"`
}

// A Live is a match that is being played.
type Live struct {
	schedule.Pairing
	Names  []string
	Began  time.Time
	Worker string // "" for this machine
}

// Report gives the tournament as it stands.
func (t *Tournament) Report() Report {
	t.mu.Lock()
	defer t.mu.Unlock()
	d, s := &t.Definition, t.schedule
	r := Report{
		ID: t.id, Name: d.Name, Game: d.Game, Rules: d.Rules, Played: s.Played(), Planned: s.Planned(), Finished: s.Finished(),
		Left: t.pace.left(s.Planned() - s.Played()), Updated: t.pace.last, Recent: slices.Clone(t.recent),
	}
	slices.Reverse(r.Recent)
	rows := s.Standings()
	for _, row := range rows {
		r.Standings = append(r.Standings, Standing{d.Entrants[row.Entrant].Name, row, t.lastForfeit[row.Entrant]})
		against := make([]schedule.Tally, len(rows))
		for j, rival := range rows {
			against[j] = s.Against(row.Entrant, rival.Entrant)
		}
		r.Cross = append(r.Cross, against)
	}
	if t.arena != nil {
		r.Running = t.arena.Running()
		slices.SortFunc(r.Running, func(a, b Live) int { return a.Number - b.Number })
	}
	return r
}

// Summary says in a few words what is played, such as "gopher, swiss, 5 rounds".
func (r *Report) Summary() string {
	parts := []string{r.Game, string(r.Format)}
	if r.Seats > 2 {
		parts = append(parts, fmt.Sprintf("tables of %d", r.Seats))
	}
	if r.Rounds > 1 && r.Format == schedule.Knockout {
		parts = append(parts, fmt.Sprintf("%d sets a table", r.Rounds))
	} else if r.Rounds > 1 {
		parts = append(parts, fmt.Sprintf("%d rounds", r.Rounds))
	}
	return strings.Join(parts, ", ")
}

// PeakPrize gives who has reached the highest peak; nobody if there is no such prize.
func (r *Report) PeakPrize() (winners []string, peak float64) {
	for _, s := range r.Standings {
		peak = max(peak, s.Peak)
	}
	for _, s := range r.Standings {
		if peak > 0 && s.Peak == peak {
			winners = append(winners, s.Name)
		}
	}
	return winners, peak
}

// FormatPoints writes points or a score with at most two decimals.
func FormatPoints(points float64) string { return rules.FormatValue(math.Round(points*100) / 100) }
