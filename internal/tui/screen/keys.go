package screen

import (
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/internal/tui/draw/widget"
)

// A Shortcut is a binding with its effect, so that a key bar shows what works.
type Shortcut struct {
	Key key.Binding
	Do  func(tea.KeyPressMsg) tea.Cmd // nil for a key that is only shown
}

// On makes a shortcut that gives a command.
func On(binding key.Binding, do func() tea.Cmd) Shortcut {
	return Shortcut{binding, func(tea.KeyPressMsg) tea.Cmd { return do() }}
}

// Set makes a shortcut that only changes its screen.
func Set(binding key.Binding, do func()) Shortcut {
	return On(binding, func() tea.Cmd {
		do()
		return nil
	})
}

// Either is Set for a binding whose keys come in pairs: by is -1 for the first of
// a pair, and 1 for the second.
func Either(binding key.Binding, do func(by int)) Shortcut {
	return Shortcut{binding, func(press tea.KeyPressMsg) tea.Cmd {
		do(slices.Index(binding.Keys(), press.String())%2*2 - 1)
		return nil
	}}
}

// Shortcuts are the keys that work now.
type Shortcuts []Shortcut

// Press takes any message, and runs the first shortcut that it is the key of.
func (s Shortcuts) Press(msg tea.Msg) (cmd tea.Cmd, taken bool) {
	if press, ok := msg.(tea.KeyPressMsg); ok {
		for _, shortcut := range s {
			if shortcut.Do != nil && key.Matches(press, shortcut.Key) {
				return shortcut.Do(press), true
			}
		}
	}
	return nil, false
}

// Keys gives the bindings, for a key bar.
func (s Shortcuts) Keys() []key.Binding {
	keys := make([]key.Binding, len(s))
	for i, shortcut := range s {
		keys[i] = shortcut.Key
	}
	return keys
}

// Back is the key that leaves a screen.
func Back() key.Binding { return widget.Key("esc", "back", "esc", "q") }

// Help is the key that opens the rules.
func Help() key.Binding { return widget.Key("?", "rules", "?") }

// When gives the binding, disabled unless it is on.
func When(on bool, binding key.Binding) key.Binding {
	binding.SetEnabled(on && binding.Enabled())
	return binding
}
