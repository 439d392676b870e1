package screen

import (
	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/tui/board"
)

// A Prompt is a dialog that asks for one line of text, until that is accepted or
// the person gives up. The zero value is closed.
type Prompt struct {
	title, help, problem string
	input                textinput.Model
	// fresh says that the first text is still there, and typing replaces it.
	fresh  bool
	accept func(string) error
}

// Ask opens the prompt with some text in it. An error from accept is shown, and
// leaves it open.
func (p *Prompt) Ask(title, help, value string, accept func(string) error) {
	const longest = 1000
	*p = Prompt{title: title, help: help, accept: accept, input: textinput.New(), fresh: value != ""}
	// That key reads the clipboard of the machine that agon runs on, which over SSH
	// is not the person's. A terminal's own paste still works.
	p.input.KeyMap.Paste.SetEnabled(false)
	p.input.CharLimit = longest
	p.input.SetVirtualCursor(false)
	p.input.SetValue(value)
	p.input.Focus()
}

// Open reports whether the prompt wants the keyboard.
func (p *Prompt) Open() bool { return p.accept != nil }

func promptKeys() []key.Binding {
	return []key.Binding{widget.Key("enter", "ok", "enter"), widget.Key("esc", "cancel", "esc")}
}

// Update takes keys and pastes.
func (p *Prompt) Update(msg tea.Msg) {
	press, isKey := msg.(tea.KeyPressMsg)
	_, isPaste := msg.(tea.PasteMsg)
	switch {
	case !isKey && !isPaste:
	case press.String() == "esc":
		p.accept = nil
	case press.String() == "enter":
		asking, accept := p.title, p.accept
		if err := accept(p.input.Value()); err != nil {
			p.problem = text.Line(err.Error())
		} else if p.title == asking { // accept may have asked something else
			p.accept = nil
		}
	default:
		if p.fresh && (isPaste || press.Text != "") {
			p.input.Reset()
		}
		p.input, _ = p.input.Update(msg)
		p.fresh, p.problem = false, ""
	}
}

// Append keeps the first text when the person types.
func (p *Prompt) Append() { p.fresh = false }

func (p *Prompt) dialog(theme *board.Theme, width int) *Dialog {
	inside, below := min(56, width-6), widget.Plain(p.help, theme.Muted)
	if p.problem != "" {
		below = widget.Plain(p.problem, theme.Bad)
	}
	panel := widget.Panel{Title: p.title, Color: theme.Accent}
	return &Dialog{Panel: panel, Width: inside, Height: 2 + len(widget.Wrap(below.Text, inside)), Draw: func(a canvas.Area) {
		field, rest := a.SplitY(2)
		field.Text(0, 0, "›", canvas.Strong(theme.Accent))
		p.drawField(field.Sub(2, 0, a.W, 1))
		widget.Paragraph(rest, below)
	}}
}

func (p *Prompt) drawField(a canvas.Area) {
	typed, at := append([]rune(p.input.Value()), ' '), p.input.Position()
	before, style := string(typed[:at]), canvas.Fg(a.Theme().Text)
	marked := canvas.Style{Fg: a.Theme().Cursor, Attr: canvas.Reverse}
	if p.fresh {
		style.Attr = canvas.Underline
	}
	x := a.Text(min(a.W-2-canvas.Width(before), 0), 0, before, style)
	x = a.Text(x, 0, string(typed[at]), marked)
	a.Text(x, 0, string(typed[at+1:]), style)
}
