package pane

import (
	"slices"
	"strconv"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/internal/tui/draw/widget"
)

// A Speed is a multiple of a game's usual pace.
type Speed float64

// Full is as fast as the match can go, with frames skipped.
const Full Speed = 0

const slowest, fastest Speed = 1.0 / 64, 32

// SpeedKey gives the binding that After obeys.
func SpeedKey() key.Binding { return widget.Key("[ ]", "speed", "[", "]") }

// After gives the speed after a press of SpeedKey.
func (s Speed) After(press tea.KeyPressMsg) Speed {
	switch faster := press.String() == "]"; {
	case faster && (s == Full || s >= fastest):
		return Full
	case faster:
		return s * 2
	case s == Full:
		return fastest
	}
	return max(s/2, min(s, slowest))
}

func (s Speed) String() string {
	figure := func(x Speed) string { return strconv.FormatFloat(float64(x), 'g', 3, 64) }
	switch {
	case s == Full:
		return "full speed"
	case s < 1:
		return "1/" + figure(1/s) + "×"
	}
	return figure(s) + "×"
}

// Spare adds keys to a binding, under a new label, unless a board has the first.
func Spare(binding key.Binding, label string, taken []key.Binding, keys ...string) key.Binding {
	for _, other := range taken {
		if other.Enabled() && slices.Contains(other.Keys(), keys[0]) {
			return binding
		}
	}
	binding.SetKeys(append(binding.Keys(), keys...)...)
	binding.SetHelp(label, binding.Help().Desc)
	return binding
}
