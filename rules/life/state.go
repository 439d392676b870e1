package life

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/life/torus"
)

type seat struct {
	patch, tokens, peak int
	wakes               int // the first iteration at which it is asked again
	forfeited           bool
	staged              Action
}

type state struct {
	iterations, threads int
	iteration           int
	seats               []seat
	alive, acting       []int
	history             rules.History
	// At least one of board and frozen is set. A clone shares frozen and builds
	// a board only if it is played on, which keeps screens and keyframes cheap.
	board  *Board
	frozen *Snapshot

	shown []Observation // lent out by Observe
}

func newState(config rules.Config) (rules.State, error) {
	count := len(config.Names)
	patches, err := choosePatches(config)
	if err != nil {
		return nil, err
	}
	s := &state{
		iterations: config.Options.Int("iterations"), threads: config.Threads,
		seats: make([]seat, count), alive: make([]int, count), board: torus.New(count),
	}
	for i := range s.seats {
		s.seats[i] = seat{patch: patches[i], tokens: StartingTokens}
		s.acting = append(s.acting, i)
	}
	return s, nil
}

func choosePatches(config rules.Config) ([]int, error) {
	if !config.Options.Has("patches") {
		return rand.New(new(rules.NewSource(config.Seed))).Perm(patchCount), nil
	}
	patches := config.Options.Ints("patches")
	if len(patches) != len(config.Names) {
		return nil, fmt.Errorf("option patches lists %d for %d seats; give one for each seat", len(patches), len(config.Names))
	}
	for i, patch := range patches {
		if patch < 0 || patch >= patchCount || slices.Contains(patches[:i], patch) {
			return nil, fmt.Errorf("option patches: patch %d is not free; give each seat its own, from 0 to %d", patch, patchCount-1)
		}
	}
	return patches, nil
}

func (s *state) live() *Board {
	if s.board == nil {
		s.board = s.frozen.Board()
	}
	return s.board
}

func (s *state) snapshot() *Snapshot {
	if s.frozen == nil {
		s.frozen = s.board.Snapshot()
	}
	return s.frozen
}

func (s *state) Over() bool {
	return s.iteration > s.iterations || s.iteration > 0 && slices.Max(s.alive) == 0
}

func (s *state) Acting() []int { return s.acting }

func (s *state) Setup(int) any { return nil }

func (s *state) Observe(seat int, _ time.Duration) rules.Observation {
	if s.shown == nil {
		s.shown = make([]Observation, len(s.seats))
	}
	s.shown[seat] = Observation{s.iteration, s.seats[seat].tokens, s.alive, Origin(s.seats[seat].patch), s.live()}
	return &s.shown[seat]
}

func (s *state) Play(index int, given rules.Action) error {
	action, ok := given.(Action)
	seat := &s.seats[index]
	switch {
	case !ok:
		return errShape
	case !slices.Contains(s.acting, index):
		return errors.New("this seat is not being asked")
	case action.Wait < 0:
		return fmt.Errorf("wait is %d; it cannot be negative", action.Wait)
	case len(action.Cells) > seat.tokens:
		return fmt.Errorf("placing costs a token a cell: this needs %d, and you have %d", len(action.Cells), seat.tokens)
	}
	for _, cell := range action.Cells {
		if s.live().Alive(seat.onBoard(cell)) {
			return fmt.Errorf("cell [%d,%d] is already alive; place on empty cells only", cell[0], cell[1])
		}
	}
	seat.staged = Action{slices.Clone(action.Cells), min(action.Wait, s.iterations)}
	return nil
}

// onBoard wraps a cell within the seat's patch.
func (s *seat) onBoard(cell [2]int) (x, y int) {
	origin := Origin(s.patch)
	return origin[0] + cell[0]&(PatchSize-1), origin[1] + cell[1]&(PatchSize-1)
}

// Forfeit leaves the seat's cells to live on, and to score.
func (s *state) Forfeit(seat int) {
	s.seats[seat].staged, s.seats[seat].forfeited = Action{}, true
}

func (s *state) Retired(seat int) bool {
	return s.iteration > 0 && s.alive[seat] == 0 || s.seats[seat].wakes > s.iterations
}

func (s *state) Advance() {
	if s.Over() {
		return
	}
	s.place()
	if s.iteration > 0 {
		s.live().Step(s.threads)
	}
	s.frozen = nil
	s.iteration++
	s.count()
	s.acting = s.acting[:0]
	if !s.Over() {
		s.grant()
		s.ask()
	}
}

func (s *state) place() {
	board := s.live()
	for _, index := range s.acting {
		seat := &s.seats[index]
		for _, cell := range seat.staged.Cells {
			x, y := seat.onBoard(cell)
			board.Place(x, y, index)
		}
		seat.tokens -= len(seat.staged.Cells)
		seat.wakes, seat.staged = s.iteration+1+seat.staged.Wait, Action{}
	}
}

func (s *state) count() {
	var figures [patchCount]float64
	population := s.board.Population()
	for i := range s.seats {
		s.alive[i], figures[i] = population[i], float64(population[i])
		s.seats[i].peak = max(s.seats[i].peak, population[i])
	}
	s.history.Add(figures[:len(s.seats)])
}

func (s *state) grant() {
	if s.iteration%Interval(s.iterations) != 0 {
		return
	}
	for i := range s.seats {
		if s.alive[i] > 0 {
			s.seats[i].tokens++
		}
	}
}

func (s *state) ask() {
	for i := range s.seats {
		if seat := &s.seats[i]; s.alive[i] > 0 && !seat.forfeited && seat.wakes <= s.iteration {
			s.acting = append(s.acting, i)
		}
	}
}

func (s *state) Scores() []float64 {
	scores := make([]float64, len(s.alive))
	for i, cells := range s.alive {
		scores[i] = float64(cells)
	}
	return scores
}

func (s *state) Ranks() []int { return rules.RankByScore(s.Scores()) }

func (s *state) Facts(seat int, into []rules.Fact) []rules.Fact {
	return append(into,
		rules.Fact{Name: "alive", Value: float64(s.alive[seat])},
		rules.Fact{Name: "peak", Value: float64(s.seats[seat].peak)},
		rules.Fact{Name: "tokens", Value: float64(s.seats[seat].tokens)})
}

func (s *state) Options() rules.Options {
	patches := make([]int, len(s.seats))
	for i, seat := range s.seats {
		patches[i] = seat.patch
	}
	return rules.Options{"iterations": s.iterations, "patches": patches}
}

func (s *state) Clone() rules.State {
	return &state{
		iterations: s.iterations, threads: s.threads, iteration: s.iteration,
		seats: slices.Clone(s.seats), alive: slices.Clone(s.alive), acting: slices.Clone(s.acting),
		history: s.history.Clone(), frozen: s.snapshot(),
	}
}
