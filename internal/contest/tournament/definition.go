package tournament

import (
	"fmt"
	"slices"

	"github.com/agon/agon/internal/contest/schedule"
	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/limits"
	"github.com/agon/agon/rules"
)

// peakFact is the fact by which a game offers the Contest format a peak prize.
const peakFact = "peak"

// A Definition is all that a tournament's matches follow from. Its JSON is in the
// store, so it may gain fields but never lose one.
type Definition struct {
	Name         string `json:"name"`
	Game         string `json:"game"`
	RulesVersion int    `json:"rules"`
	schedule.Rules
	// Opening is how many random moves begin each match, the same for each seed.
	Opening int           `json:"opening,omitempty"`
	Options rules.Options `json:"options,omitempty"`
	// Time replaces the game's own time limits unless it is nil.
	Time     *rules.Limits `json:"time,omitempty"`
	Entrants []Entrant     `json:"entrants"`
	// Build is the version of agon, which the built-in strategies come with.
	Build  string `json:"build,omitempty"`
	Python string `json:"python,omitempty"`
	// Secret gives the workers' token and the coordinator's key. Never publish it.
	Secret []byte `json:"secret,omitempty"`
}

// DefaultSeats gives the largest table that the entrants can fill, up to the game's
// usual one. In the Contest format, all sit at one table if they can.
func DefaultSeats(game *rules.Game, format schedule.Format, entrants int) int {
	most := max(game.Seats.Default, 2)
	if format == schedule.Contest {
		most = game.Seats.Max
	}
	for seats := min(most, entrants); seats > 2; seats-- {
		if game.Seats.Allow(seats) {
			return seats
		}
	}
	return 2
}

// A Setting is a Definition that has been checked against this build's games.
type Setting struct {
	Definition
	Rulebook catalog.Game
	// Enumerable says that the game's moves can be listed, as random openings need.
	Enumerable bool

	atOnce int // how many seats think at the same time
	peakAt int // where the peak is among a seat's facts; -1 without a peak prize
	timed  bool
}

// Settle checks that this build can play the tournament.
func (d Definition) Settle(games catalog.Catalog, bounds limits.Input) (*Setting, error) {
	game, err := games.Find(d.Game)
	if err != nil {
		return nil, err
	}
	if game.Version != d.RulesVersion {
		return nil, fmt.Errorf("the tournament is played under version %d of the rules of %s, and this agon has version %d; use the agon that started it",
			d.RulesVersion, game.Name, game.Version)
	}
	if d.Options, err = bounds.Resolver().Resolve(game.Options, d.Options); err != nil {
		return nil, err
	}
	if !game.Seats.Allow(d.Seats) {
		return nil, fmt.Errorf("%s takes %s seats, not %d", game.Name, game.Seats, d.Seats)
	}
	if at := slices.IndexFunc(d.Entrants, func(e Entrant) bool { return e.Kind == seats.Human }); at >= 0 {
		return nil, fmt.Errorf("%s is a person, and only bots can be entered; people play at agon play and agon serve", d.Entrants[at].Name)
	}
	s := &Setting{Definition: d, Rulebook: game, peakAt: -1}
	return s, s.probe()
}

// probe learns from a first position what no list of facts says about a game.
func (s *Setting) probe() error {
	state, err := s.start(s.Seed)
	if err != nil {
		return err
	}
	s.atOnce = max(len(state.Acting()), 1)
	if s.Format == schedule.Contest {
		s.peakAt = slices.IndexFunc(state.Facts(0, nil), func(f rules.Fact) bool { return f.Name == peakFact })
	}
	if s.Time != nil {
		s.timed = *s.Time != rules.Limits{}
	} else if s.Rulebook.Limits != nil {
		s.timed = s.Rulebook.Limits(s.Options) != rules.Limits{}
	}
	_, s.Enumerable = state.(rules.Enumerable)
	switch {
	case s.Opening < 0:
		return text.Settingf("opening", "an opening is a number of moves, not %d", s.Opening)
	case s.Opening > 0 && !s.Enumerable:
		return text.Settingf("opening", "%s has no random openings, since its moves cannot be listed", s.Game)
	}
	return nil
}

func (s *Setting) start(seed uint64) (rules.State, error) {
	names := make([]string, s.Seats)
	for seat := range names {
		names[seat] = fmt.Sprint("seat", seat)
	}
	return s.Rulebook.Start(rules.Config{Names: names, Options: s.Options, Seed: seed})
}

// peaks gives each seat's peak in a final position, or nil without a peak prize.
func (s *Setting) peaks(final func() rules.State) []float64 {
	if s.peakAt < 0 {
		return nil
	}
	state, peaks := final(), make([]float64, s.Seats)
	for seat := range peaks {
		peaks[seat] = state.Facts(seat, nil)[s.peakAt].Value
	}
	return peaks
}

// Names gives the names in the seats of a pairing.
func (d *Definition) Names(p schedule.Pairing) []string {
	names := make([]string, len(p.Seats))
	for seat, entrant := range p.Seats {
		names[seat] = d.Entrants[entrant].Name
	}
	return names
}

// Fits reports whether a pairing from another machine fills a table with entrants.
func (d *Definition) Fits(p schedule.Pairing) bool {
	return len(p.Seats) == d.Seats && slices.Min(p.Seats) >= 0 && slices.Max(p.Seats) < len(d.Entrants) &&
		len(slices.Compact(slices.Sorted(slices.Values(p.Seats)))) == d.Seats
}
