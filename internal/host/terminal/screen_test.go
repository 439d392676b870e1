package terminal

import (
	"image/color"
	"io"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"pgregory.net/rapid"
)

var pieces = []string{
	"a", "b", " ", "   ", "▀", "▄", "─", "⣿", "●", "世", "界", "é",
	"\x1b[m", "\x1b[0m", "\x1b[1m", "\x1b[2m", "\x1b[22m", "\x1b[4m", "\x1b[24m", "\x1b[7m", "\x1b[27m", "\x1b[0;1;31m",
	"\x1b[32m", "\x1b[95m", "\x1b[44m", "\x1b[103m", "\x1b[39m", "\x1b[49m",
	"\x1b[38;5;0m", "\x1b[48;5;200m", "\x1b[38;2;1;2;3;48;2;250;0;0m",
}

// The emulator is the judge: after each update it must show what it shows when
// it is given the whole view afresh.
func TestUpdatesLeadToTheView(t *testing.T) {
	size := Size{24, 3}
	line := rapid.Custom(func(t *rapid.T) string {
		return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 7).Draw(t, "pieces"), "") + ansi.ResetStyle
	})
	got, want := vt.NewEmulator(size.Width, size.Height), vt.NewEmulator(size.Width, size.Height)
	rapid.Check(t, func(t *rapid.T) {
		var s screen
		for range 5 {
			lines := rapid.SliceOfN(line, 0, size.Height).Draw(t, "lines")
			_, _ = got.Write(s.update(tea.View{Content: strings.Join(lines, "\n")}, size))
			_, _ = want.WriteString("\x1b[m\x1b[2J\x1b[H" + strings.Join(lines, "\r\n"))
			for at := range size.Width * size.Height {
				x, y := at%size.Width, at/size.Width
				if a, b := looks(got, x, y), looks(want, x, y); a != b {
					t.Fatalf("cell %d,%d is %v, want %v", x, y, a, b)
				}
			}
		}
	})
}

type look struct {
	text   string
	fg, bg color.Color
	attrs  [2]int
}

func looks(terminal *vt.Emulator, x, y int) look {
	c := terminal.CellAt(x, y)
	const reversed = 1 << 5
	if c.Content == " " && c.Style.Underline == 0 && c.Style.Attrs&reversed == 0 {
		return look{text: " ", bg: c.Style.Bg}
	}
	return look{c.Content, c.Style.Fg, c.Style.Bg, [2]int{int(c.Style.Attrs), int(c.Style.Underline)}}
}

func TestOnlyTheChangeIsSent(t *testing.T) {
	var s screen
	size := Size{20, 2}
	s.update(tea.View{Content: "first line\n\x1b[31mclock 0:10\x1b[m"}, size)
	view := tea.View{Content: "first line\n\x1b[31mclock 0:09\x1b[m"}
	if got := string(s.update(view, size)); got != "\x1b[2;9H09" {
		t.Errorf("sent %q", got)
	}
	if got := s.update(view, size); len(got) != 0 {
		t.Errorf("sent %q for the same view", got)
	}
}

func FuzzNothingButTextAndStyleIsSent(f *testing.F) {
	for _, seed := range []string{
		"a\x1b]52;c;aGk=\ab", "\x1b]0;title\x1b\\", "\x1bPq\x1b\\", "\x1b[6n\x1b[?1049l", "\u009b31m\x9b\a\r\b",
		"\x1b[38;2;300m世界世界世界", "\x1b[38:2::1:2:3me\u0301\u200d", "\x1b", "\x1b[", "👩‍👩‍👧x",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		var s screen
		sent := string(s.update(tea.View{Content: content}, Size{9, 3}))
		if rest := ownSequences.ReplaceAllString(sent, ""); !utf8.ValidString(rest) || strings.ContainsFunc(rest, unicode.IsControl) {
			t.Fatalf("sent %q", sent)
		}
	})
}

var ownSequences = regexp.MustCompile(`\x1b\[([0-9;]*[mHC]|2J)`)

// BenchmarkFrame sets this package's drawing beside that of Bubble Tea's
// renderer, for a coloured 160x48 view in which one line changes.
func BenchmarkFrame(b *testing.B) {
	size := Size{160, 48}
	body := strings.Repeat(strings.Repeat("\x1b[38;5;20;48;5;30m▀▀▀▀\x1b[m    ", size.Width/8)+"\n", size.Height-1)
	views := []string{body + "0:10", body + "0:09"}
	b.Run("ours", func(b *testing.B) {
		var s screen
		for i := 0; b.Loop(); i++ {
			s.update(tea.View{Content: views[i%2]}, size)
		}
	})
	b.Run("bubbletea", func(b *testing.B) {
		cells, renderer := uv.NewScreenBuffer(size.Width, size.Height), uv.NewTerminalRenderer(io.Discard, []string{"TERM=xterm-256color"})
		for i := 0; b.Loop(); i++ {
			cells.Clear()
			uv.NewStyledString(views[i%2]).Draw(cells, cells.Bounds())
			renderer.Render(cells.RenderBuffer)
			_ = renderer.Flush()
		}
	})
}
