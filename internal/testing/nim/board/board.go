// Package board draws Nim.
package board

import (
	"fmt"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/agon/agon/internal/testing/nim"
	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/tui/board"
)

// Kit gives the board of Nim.
func Kit() board.Kit {
	return board.Kit{
		New: func(board.Match) board.Board { return new(model) },
		Scenes: func(players.Start) func(rules.Observation) rules.Scene {
			return func(observation rules.Observation) rules.Scene { return observation }
		},
	}
}

type model struct{ frame board.Frame }

func (b *model) Capturing() bool { return false }

func (b *model) Keys() []key.Binding {
	return []key.Binding{key.NewBinding(key.WithKeys("1", "2", "3"), key.WithHelp("1-3", "take"))}
}

func (b *model) Show(frame board.Frame) board.Reply {
	b.frame = frame
	return board.Reply{}
}

func (b *model) Update(message tea.Msg) board.Reply {
	if press, ok := message.(tea.KeyPressMsg); ok && b.frame.Ask != nil && key.Matches(press, b.Keys()...) {
		b.frame.Ask = nil
		return board.Reply{Action: nim.Take{Take: int(press.Code - '0')}}
	}
	return board.Reply{}
}

func (b *model) View(_ *board.Theme, width, height int) string {
	scene, _ := b.frame.Scene.(nim.Pile)
	picture := fmt.Sprintf("%s\n%d stones", strings.Repeat("●", scene.Stones), scene.Stones)
	if b.frame.Ask != nil {
		picture += ", your turn"
	}
	placed := lipgloss.Place(width, height, lipgloss.Center, lipgloss.Center, picture)
	return lipgloss.NewStyle().MaxWidth(width).MaxHeight(height).Render(placed)
}
