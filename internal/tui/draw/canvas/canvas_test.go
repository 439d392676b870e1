package canvas_test

import (
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"github.com/agon/agon/internal/testing/boardtest"
	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/tui/board"
)

func trueColor() *board.Theme { return board.NewTheme(true, colorprofile.TrueColor) }
func mono() *board.Theme      { return board.NewTheme(true, colorprofile.ASCII) }

func TestAnyDrawingKeepsTheSize(t *testing.T) {
	texts := []string{"a", "山田太郎", "e\u0301x", "👩‍👩‍👧", "🇳🇴!", "\x1b[31mred", "a\tb\nc", "\xff\xfe", "\u0301", "x\u200by"}
	random := rand.New(rand.NewPCG(1, 2))
	var c canvas.Canvas
	for _, theme := range boardtest.Themes() {
		for range 200 {
			width, height := random.IntN(12), random.IntN(4)
			whole := c.Reset(theme, width, height)
			for range 20 {
				n := func() int { return random.IntN(16) - 3 }
				area, text := whole.Sub(n(), n()/4, n(), n()), texts[random.IntN(len(texts))]
				switch random.IntN(6) {
				case 0:
					area.Line(n(), n(), n(), n(), theme.Seat(n()))
				case 1:
					area.Dot(n(), n(), theme.Accent)
				case 2:
					area.Clear()
				case 3:
					area.PrintRight(0, canvas.Span{Text: text})
				default:
					area.Text(n()/2, 0, text, canvas.Strong(theme.Good))
				}
			}
			boardtest.CheckSize(t, c.String(), width, height)
		}
	}
}

func TestATerminalShowsThePixels(t *testing.T) {
	const width, height = 24, 6
	colors := []board.Color{board.None, board.Hex(0), board.Hex(0xff0a64), board.Hex(0x0963c8)}
	random := rand.New(rand.NewPCG(3, 4))
	var c canvas.Canvas
	area := c.Reset(trueColor(), width, height)
	for y := range 2 * height {
		for x := range width {
			area.Set(x, y, colors[random.IntN(len(colors))])
		}
	}
	screen := uv.NewScreenBuffer(width, height)
	uv.NewStyledString(c.String()).Draw(screen, screen.Bounds())
	for y := range height {
		for x := range width {
			top, bottom := shown(screen.CellAt(x, y))
			if top != area.At(x, 2*y) || bottom != area.At(x, 2*y+1) {
				t.Fatalf("cell %d,%d shows %q over %q, want %q over %q", x, y, top, bottom, area.At(x, 2*y), area.At(x, 2*y+1))
			}
		}
	}
}

func shown(cell *uv.Cell) (top, bottom board.Color) {
	convert := func(c color.Color) board.Color {
		if c == nil {
			return board.None
		}
		r, g, b, _ := c.RGBA()
		return board.RGB(uint8(r>>8), uint8(g>>8), uint8(b>>8))
	}
	ink, paper := convert(cell.Style.Fg), convert(cell.Style.Bg)
	if cell.Style.Attrs&uv.AttrReverse != 0 {
		ink, paper = paper, ink
	}
	if cell.Content == "▄" {
		return paper, ink
	}
	return paper, paper
}

func TestARunOfOneColourCostsOneSequence(t *testing.T) {
	for profile, want := range map[colorprofile.Profile]string{
		colorprofile.TrueColor: "\x1b[48;2;255;0;0m    \x1b[0m",
		colorprofile.ANSI256:   "\x1b[48;5;196m    \x1b[0m",
		colorprofile.ANSI:      "\x1b[101m    \x1b[0m",
		colorprofile.ASCII:     "░░░░",
	} {
		got := canvas.Render(board.NewTheme(true, profile), 4, 1, func(a canvas.Area) { a.Fill(board.Hex(0xff0000)) })
		if got != want {
			t.Errorf("%v: got %q, want %q", profile, got, want)
		}
	}
}

func TestPixelsBecomeShadesWithoutColour(t *testing.T) {
	got := canvas.Render(mono(), 7, 1, func(a canvas.Area) {
		for x, level := range []uint8{20, 60, 110, 160, 255} {
			a.Rect(x, 0, 1, 2, board.RGB(level, level, level))
		}
		a.Set(5, 0, board.Hex(0xffffff))
		a.Set(6, 1, board.Hex(0xffffff))
	})
	if want := " ░▒▓█▀▄"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestText(t *testing.T) {
	plain := canvas.Style{}
	for want, draw := range map[string]func(canvas.Area){
		"山田 ":   func(a canvas.Area) { a.Text(0, 0, "山田太郎", plain) },
		" x田 ":  func(a canvas.Area) { a.Text(0, 0, "山田", plain); a.Put(1, 0, 'x', plain) },
		"abcd…": func(a canvas.Area) { a.Print(0, 0, canvas.Span{Text: "abc"}, canvas.Span{Text: "def"}) },
		"[2Jab": func(a canvas.Area) { a.Text(0, 0, "\x1b[2J\x07a\u009bb", plain) },
		" ab  ": func(a canvas.Area) { a.Sub(1, 0, 2, 1).Text(0, 0, "abc", plain) },
		"⡁⠈   ": func(a canvas.Area) { a.Dot(0, 0, 0); a.Dot(0, 3, 0); a.Dot(3, 0, 0); a.Dot(-1, 1, 0) },
	} {
		if got := canvas.Render(mono(), 5, 1, draw); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTextLiesOnThePixels(t *testing.T) {
	got := canvas.Render(trueColor(), 1, 1, func(a canvas.Area) {
		a.Fill(board.RGB(1, 2, 3))
		a.Put(0, 0, 'x', canvas.Style{})
	})
	if !strings.Contains(got, "48;2;1;2;3") || ansi.Strip(got) != "x" {
		t.Errorf("got %q", got)
	}
}

func TestPlainTextKeepsTheTerminalsColour(t *testing.T) {
	got := canvas.Render(trueColor(), 2, 1, func(a canvas.Area) { a.Text(0, 0, "ab", canvas.Fg(a.Theme().Text)) })
	if got != "ab" {
		t.Errorf("got %q", got)
	}
}

func noise(c *canvas.Canvas, theme *board.Theme) string {
	area := c.Reset(theme, 160, 48)
	for y := range 2 * area.H {
		for x := range area.W {
			area.Set(x, y, board.Hex(uint32(x*7919+y*104729)*2654435761))
		}
	}
	return c.String()
}

func TestAFrameAllocatesOnlyItsString(t *testing.T) {
	var c canvas.Canvas
	theme := trueColor()
	if got := testing.AllocsPerRun(3, func() { noise(&c, theme) }); got > 1 {
		t.Errorf("a frame made %v allocations", got)
	}
}

// BenchmarkFrame is the worst case at 160x48: no two pixels alike.
func BenchmarkFrame(b *testing.B) {
	for _, theme := range boardtest.Themes() {
		b.Run(theme.Profile.String(), func(b *testing.B) {
			var c canvas.Canvas
			b.ReportAllocs()
			for b.Loop() {
				noise(&c, theme)
			}
		})
	}
}
