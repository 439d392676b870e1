package widget

import (
	"charm.land/bubbles/v2/key"

	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/tui/board"
)

// KeyBar gives one line of exactly width cells. The pinned bindings, such as
// help and quit, stand at the right; of the others, as many as fit stand at the
// left. Bindings that are disabled or have no help are left out.
func KeyBar(theme *board.Theme, width int, bindings []key.Binding, pinned ...key.Binding) string {
	return canvas.Render(theme, width, 1, func(a canvas.Area) {
		a = a.Inset(1, 0)
		right := keySpans(theme, pinned, a.W)
		room := a.W
		if len(right) > 0 {
			room = a.PrintRight(0, right...) - len(keyGap)
		}
		a.Print(0, 0, keySpans(theme, bindings, room)...)
	})
}

const keyGap = "  "

func keySpans(theme *board.Theme, bindings []key.Binding, room int) []canvas.Span {
	var spans []canvas.Span
	for _, binding := range bindings {
		help := binding.Help()
		if !binding.Enabled() || help.Key == "" {
			continue
		}
		if len(spans) > 0 {
			help.Key = keyGap + help.Key
		}
		entry := []canvas.Span{
			Strong(help.Key, theme.Accent),
			Plain(" "+help.Desc, theme.Muted),
		}
		if room -= canvas.SpansWidth(entry...); room < 0 {
			break
		}
		spans = append(spans, entry...)
	}
	return spans
}

// Key makes a binding, shown in the key bar as label and help.
func Key(label, help string, keys ...string) key.Binding {
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(label, help))
}
