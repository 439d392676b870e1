package halite

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/agon/agon/rules"
)

// largestSize holds even when the limits on options are lifted.
const largestSize = 2048

type state struct {
	*layout
	options rules.Options

	step   int
	halite []float64
	sites  []site
	fleets []Fleet
	seats  []seat
	acting []int // empty once the match is over

	wrecks                    []Wreck // of the last turn
	bankHistory, fleetHistory rules.History

	// Room that a turn reuses.
	created int
	crowd   []collider
	shaded  []float64 // the halite under each ship
}

// A site says what stands on a cell.
type site struct {
	yard int8 // the owner's seat plus one, or 0
	// Within a turn: how many ships are here, and where one of them is listed.
	ships uint8
	seat  int8
	index int32
}

type seat struct {
	score     float64
	shipsLost int
	failed    bool
	// The staged orders, in step with the fleet's units.
	shipOrders, yardOrders []Order
	observation            Observation
}

func newState(config rules.Config) (rules.State, error) {
	settings, options := SettingsOf(config.Options), maps.Clone(config.Options)
	if settings.Size > largestSize {
		return nil, fmt.Errorf("option size: %d is too large; the most is %d", settings.Size, largestSize)
	}
	if !options.Has("randomSeed") {
		options["randomSeed"] = int(rules.DeriveSeed(config.Seed, "halite map", 0))
	}
	board := slices.Clone(options.Floats("halite"))
	if cells := settings.Size * settings.Size; !options.Has("halite") {
		board = generateBoard(settings.Size, options.Int("startingHalite"), uint32(options.Int("randomSeed")))
	} else if len(board) != cells {
		return nil, fmt.Errorf("option halite has %d cells, but a board of size %d has %d; change one of them", len(board), settings.Size, cells)
	}
	s := &state{layout: newLayout(settings, board), options: options, halite: board, sites: make([]site, len(board))}
	for i, cell := range startingCells(settings.Size, len(config.Names)) {
		s.fleets = append(s.fleets, Fleet{Bank: startingBank, Ships: []Ship{{ID: newID(0, i+1), Cell: cell}}})
		s.seats = append(s.seats, seat{score: startingBank})
		s.acting = append(s.acting, i)
	}
	s.openTurn()
	return s, nil
}

func (s *state) Over() bool             { return len(s.acting) == 0 }
func (s *state) Acting() []int          { return s.acting }
func (s *state) Setup(int) any          { return nil }
func (s *state) Ranks() []int           { return rules.RankByScore(s.Scores()) }
func (s *state) Options() rules.Options { return maps.Clone(s.options) }

func (s *state) Observe(seat int, bank time.Duration) rules.Observation {
	if bank == rules.NoClock {
		bank = overage
	}
	observation := &s.seats[seat].observation
	*observation = Observation{Halite: s.halite, Players: s.fleets, Player: seat, Step: s.step, Overage: bank.Seconds()}
	return observation
}

func (s *state) Play(seat int, given rules.Action) error {
	action, ok := given.(Action)
	if !ok {
		return fmt.Errorf("a %T is not an action of halite", given)
	}
	if !slices.Contains(s.acting, seat) {
		return fmt.Errorf("seat %d does not act now", seat)
	}
	for _, command := range action {
		if command.Order > Spawn {
			return fmt.Errorf("unit %v has the unknown %v", command.Unit, command.Order)
		}
	}
	s.seats[seat].stage(&s.fleets[seat], action)
	return nil
}

// stage is quickest for commands that come in the order of their ships.
func (s *seat) stage(fleet *Fleet, action Action) {
	clear(s.shipOrders)
	clear(s.yardOrders)
	ships, next := fleet.Ships, 0
	for _, command := range action {
		if command.Order == Hold {
			continue
		}
		if next > 0 && ships[next-1].ID >= command.Unit {
			next, _ = slices.BinarySearchFunc(ships, command.Unit, func(ship Ship, id ID) int { return cmp.Compare(ship.ID, id) })
		}
		for next < len(ships) && ships[next].ID < command.Unit {
			next++
		}
		if next < len(ships) && ships[next].ID == command.Unit {
			s.shipOrders[next] = command.Order
		} else if at, found := slices.BinarySearchFunc(fleet.Yards, command.Unit, func(yard Yard, id ID) int { return cmp.Compare(yard.ID, id) }); found {
			s.yardOrders[at] = command.Order
		}
	}
}

func (s *state) Forfeit(seat int) {
	s.seats[seat].stage(&s.fleets[seat], nil)
	s.seats[seat].failed = true
}

func (s *state) Retired(seat int) bool { return !slices.Contains(s.acting, seat) }

func (s *state) Scores() []float64 {
	scores := make([]float64, len(s.seats))
	for i := range s.seats {
		scores[i] = s.seats[i].score
	}
	return scores
}

func (s *state) Facts(seat int, into []rules.Fact) []rules.Fact {
	fleet := s.fleets[seat]
	return append(into,
		rules.Fact{Name: "bank", Value: fleet.Bank},
		rules.Fact{Name: "cargo", Value: fleet.Cargo()},
		rules.Fact{Name: "ships", Value: float64(len(fleet.Ships))},
		rules.Fact{Name: "yards", Value: float64(len(fleet.Yards))},
		rules.Fact{Name: "ships_lost", Value: float64(s.seats[seat].shipsLost)},
	)
}

func (s *state) Clone() rules.State {
	clone := &state{
		layout: s.layout, options: s.options, step: s.step,
		halite: slices.Clone(s.halite), sites: slices.Clone(s.sites), fleets: cloneFleets(s.fleets),
		acting: slices.Clone(s.acting), wrecks: slices.Clone(s.wrecks),
		bankHistory: s.bankHistory.Clone(), fleetHistory: s.fleetHistory.Clone(),
	}
	for i := range s.seats {
		old := &s.seats[i]
		clone.seats = append(clone.seats, seat{
			score: old.score, shipsLost: old.shipsLost, failed: old.failed,
			shipOrders: slices.Clone(old.shipOrders), yardOrders: slices.Clone(old.yardOrders),
		})
	}
	return clone
}

func cloneFleets(fleets []Fleet) []Fleet {
	clones := make([]Fleet, len(fleets))
	for i, fleet := range fleets {
		clones[i] = Fleet{fleet.Bank, slices.Clone(fleet.Yards), slices.Clone(fleet.Ships)}
	}
	return clones
}
