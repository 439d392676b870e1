package games_test

// Nim is the example that CONTRIBUTING.md walks through: all that a new game
// needs, which is its rules, a strategy and a board.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/tui/board"
)

// A pile is Nim's observation and its scene.
type pile struct {
	Stones int `json:"stones"`
}

// A take is Nim's action.
type take struct {
	Take int `json:"take"`
}

func decode[T any](data []byte) (any, error) {
	var value T
	err := json.Unmarshal(data, &value)
	return value, err
}

func nimGame() *rules.Game {
	return &rules.Game{
		Name: "nim", Title: "Nim", Summary: "Take the last stone", Credit: "Traditional", Version: 1,
		Rules:   "Take one, two or three stones. Whoever takes the last one wins.",
		Seats:   rules.Seats{Min: 2, Max: 2, Default: 2},
		Options: []rules.Option{{Name: "stones", Help: "Stones in the pile", Kind: rules.Int, Default: 21, Min: 1, Max: 60}},
		Strict:  true,
		Limits:  func(rules.Options) rules.Limits { return rules.Limits{Move: time.Minute} },
		New: func(config rules.Config) (rules.State, error) {
			return &nim{options: config.Options, stones: config.Options.Int("stones")}, nil
		},
		DecodeAction: decode[take], DecodeObservation: decode[pile],
	}
}

type nim struct {
	options       rules.Options
	stones, mover int // once it is over, the mover has lost
	staged        int
	forfeited     bool
}

func (n *nim) Over() bool                                   { return n.stones == 0 || n.forfeited }
func (n *nim) Acting() []int                                { return []int{n.mover} }
func (n *nim) Setup(int) any                                { return nil }
func (n *nim) Observe(int, time.Duration) rules.Observation { return pile{n.stones} }
func (n *nim) Forfeit(int)                                  { n.staged = 0 }
func (n *nim) Ranks() []int                                 { return rules.RankByScore(n.Scores()) }
func (n *nim) Facts(_ int, into []rules.Fact) []rules.Fact  { return into }
func (n *nim) Scene(rules.Audience) rules.Scene             { return pile{n.stones} }
func (n *nim) Options() rules.Options                       { return n.options }
func (n *nim) Clone() rules.State                           { return new(*n) }

func (n *nim) Play(_ int, action rules.Action) error {
	move, ok := action.(take)
	if !ok || move.Take < 1 || move.Take > min(3, n.stones) {
		return errors.New("take one to three stones, and no more than are left")
	}
	n.staged = move.Take
	return nil
}

func (n *nim) Advance() {
	if n.forfeited = n.staged == 0; !n.forfeited {
		n.stones, n.staged, n.mover = n.stones-n.staged, 0, 1-n.mover
	}
}

func (n *nim) Scores() []float64 {
	scores := make([]float64, 2)
	if n.Over() {
		scores[1-n.mover] = 1
	}
	return scores
}

func nimStrategies() []players.Strategy {
	leaveFours := players.MoverFunc(func(_ context.Context, turn players.Turn) rules.Action {
		return take{max(1, turn.Observation.(pile).Stones%4)}
	})
	return []players.Strategy{{
		Name: "best", Help: "Leaves a multiple of four",
		New: func(players.Start, rules.Options) (players.Mover, error) { return leaveFours, nil },
	}}
}

func nimKit() board.Kit {
	return board.Kit{
		New: func(board.Match) board.Board { return new(nimBoard) },
		Scenes: func(players.Start) func(rules.Observation) rules.Scene {
			return func(observation rules.Observation) rules.Scene { return observation }
		},
	}
}

type nimBoard struct{ frame board.Frame }

func (b *nimBoard) Capturing() bool { return false }

func (b *nimBoard) Keys() []key.Binding {
	return []key.Binding{key.NewBinding(key.WithKeys("1", "2", "3"), key.WithHelp("1-3", "take"))}
}

func (b *nimBoard) Show(frame board.Frame) board.Reply {
	b.frame = frame
	return board.Reply{}
}

func (b *nimBoard) Update(message tea.Msg) board.Reply {
	if press, ok := message.(tea.KeyPressMsg); ok && b.frame.Ask != nil && key.Matches(press, b.Keys()...) {
		b.frame.Ask = nil
		return board.Reply{Action: take{int(press.Code - '0')}}
	}
	return board.Reply{}
}

func (b *nimBoard) View(_ *board.Theme, width, height int) string {
	scene, _ := b.frame.Scene.(pile)
	picture := fmt.Sprintf("%s\n%d stones", strings.Repeat("●", scene.Stones), scene.Stones)
	if b.frame.Ask != nil {
		picture += ", your turn"
	}
	placed := lipgloss.Place(width, height, lipgloss.Center, lipgloss.Center, picture)
	return lipgloss.NewStyle().MaxWidth(width).MaxHeight(height).Render(placed)
}
