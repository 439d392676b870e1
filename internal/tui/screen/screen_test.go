package screen

import (
	"image/color"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

func TestTheStrongestEvidencePicksTheTheme(t *testing.T) {
	white, black := tea.BackgroundColorMsg{Color: color.White}, tea.BackgroundColorMsg{Color: color.Black}
	for name, test := range map[string]struct {
		messages []tea.Msg
		dark     bool
	}{
		"nothing known":           {[]tea.Msg{tea.EnvMsg{}}, true},
		"the terminal's answer":   {[]tea.Msg{white}, false},
		"a hint":                  {[]tea.Msg{tea.EnvMsg{"COLORFGBG=0;default;15"}}, false},
		"a late and stale hint":   {[]tea.Msg{black, tea.EnvMsg{"COLORFGBG=0;15"}}, true},
		"an order beats the rest": {[]tea.Msg{tea.EnvMsg{"AGON_THEME=Light", "COLORFGBG=15;0"}, black}, false},
	} {
		app := NewApp(&failure{})
		for _, msg := range test.messages {
			app.Update(msg)
		}
		if app.theme.Dark != test.dark {
			t.Errorf("%s: dark is %v", name, app.theme.Dark)
		}
	}
}

func TestOverlayKeepsWideCharactersAligned(t *testing.T) {
	for x, want := range []string{"ab本語", " ab 語", "日ab語", "日 ab ", "日本ab"} {
		if got := ansi.Strip(Overlay("日本語", "ab", x, 0)); got != want {
			t.Errorf("at column %d: %q, want %q", x, got, want)
		}
	}
}

type closing struct {
	failure
	closed int
}

func (c *closing) Close() { c.closed++ }

func TestEveryScreenIsClosedOnce(t *testing.T) {
	first, second, late := new(closing), new(closing), new(closing)
	app := NewApp(first, second)
	for _, cmd := range []tea.Cmd{Leave(second), Leave(second), Replace(second, late)} {
		app.Update(cmd())
	}
	if app.top() != first || first.closed != 0 {
		t.Fatal("a repeated key left two screens")
	}
	if app.Close(); first.closed != 1 || second.closed != 1 || late.closed != 1 {
		t.Errorf("closed %d, %d and %d times", first.closed, second.closed, late.closed)
	}
}

// Over SSH, the clipboard within reach would be the host's.
func TestAPromptLeavesTheClipboardAlone(t *testing.T) {
	var prompt Prompt
	prompt.Ask("", "", "", func(string) error { return nil })
	if _, cmd := prompt.input.Update(tea.KeyPressMsg{Code: 'v', Mod: tea.ModCtrl}); cmd != nil {
		t.Error("ctrl+v gives a command")
	}
}
