package tournament

import (
	"math/rand/v2"

	"github.com/agon/agon/referee"
	"github.com/agon/agon/rules"
)

// opening gives the random moves that begin every match of a seed. It stops short
// of a move that would end the match.
func (s *Setting) opening(seed uint64) ([]referee.Decision, error) {
	if s.Opening == 0 {
		return nil, nil
	}
	start, err := s.start(seed)
	if err != nil {
		return nil, err
	}
	state := start.(rules.Enumerable) // probe saw to that
	source := rules.NewSource(rules.DeriveSeed(seed, "opening", 0))
	random := rand.New(&source)
	var moves []referee.Decision
	for turn := 0; turn < s.Opening && !state.Over(); turn++ {
		legal := state.Legal()
		move := referee.Decision{Turn: turn, Seat: state.Acting()[0], Action: legal[random.IntN(len(legal))]}
		if err := move.Stage(state); err != nil {
			return nil, err
		}
		if state.Advance(); !state.Over() {
			moves = append(moves, move)
		}
	}
	return moves, nil
}
