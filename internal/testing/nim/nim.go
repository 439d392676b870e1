// Package nim holds the rules of Nim. With bots and board below it, it is all that a new
// game needs, and the example that CONTRIBUTING.md points to.
package nim

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/agon/agon/rules"
)

// A Pile is Nim's observation and its scene.
type Pile struct {
	Stones int `json:"stones"`
}

// A Take is Nim's action.
type Take struct {
	Take int `json:"take"`
}

func decode[T any](data []byte) (any, error) {
	var value T
	err := json.Unmarshal(data, &value)
	return value, err
}

// Game describes Nim.
func Game() *rules.Game {
	return &rules.Game{
		Name: "nim", Title: "Nim", Summary: "Take the last stone", Credit: "Traditional", Version: 1,
		Rules:   "Take one, two or three stones. Whoever takes the last one wins.",
		Seats:   rules.Seats{Min: 2, Max: 2, Default: 2},
		Options: []rules.Option{{Name: "stones", Help: "Stones in the pile", Kind: rules.Int, Default: 21, Min: 1, Max: 60, Hosted: true}},
		Strict:  true,
		Limits:  func(rules.Options) rules.Limits { return rules.Limits{Move: time.Minute} },
		New: func(config rules.Config) (rules.State, error) {
			return &state{options: config.Options, stones: config.Options.Int("stones")}, nil
		},
		DecodeAction: decode[Take], DecodeObservation: decode[Pile],
	}
}

type state struct {
	options       rules.Options
	stones, mover int // once it is over, the mover has lost
	staged        int
	forfeited     bool
}

func (s *state) Over() bool                                   { return s.stones == 0 || s.forfeited }
func (s *state) Setup(int) any                                { return nil }
func (s *state) Observe(int, time.Duration) rules.Observation { return Pile{s.stones} }
func (s *state) Forfeit(int)                                  { s.staged = 0 }
func (s *state) Ranks() []int                                 { return rules.RankByScore(s.Scores()) }
func (s *state) Facts(_ int, into []rules.Fact) []rules.Fact  { return into }
func (s *state) Scene(rules.Audience) rules.Scene             { return Pile{s.stones} }
func (s *state) Options() rules.Options                       { return s.options }
func (s *state) Clone() rules.State                           { return new(*s) }

func (s *state) Acting() []int {
	if s.Over() {
		return nil
	}
	return []int{s.mover}
}

func (s *state) Play(_ int, action rules.Action) error {
	move, ok := action.(Take)
	if !ok || move.Take < 1 || move.Take > min(3, s.stones) {
		return errors.New("take one to three stones, and no more than are left")
	}
	s.staged = move.Take
	return nil
}

func (s *state) Advance() {
	if s.forfeited = s.staged == 0; !s.forfeited {
		s.stones, s.staged, s.mover = s.stones-s.staged, 0, 1-s.mover
	}
}

func (s *state) Scores() []float64 {
	scores := make([]float64, 2)
	if s.Over() {
		scores[1-s.mover] = 1
	}
	return scores
}
