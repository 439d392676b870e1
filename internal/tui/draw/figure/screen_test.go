package figure

import (
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/agon/agon/tui/board"
)

// inked draws a line of a terminal, and says which of its pixels are nearer to the text's
// colour than to the background's.
func inked(t *testing.T, line string) func(x, y int) bool {
	screen, theme := uv.NewScreenBuffer(4, 1), board.NewTheme(true, colorprofile.TrueColor)
	uv.NewStyledString(line).Draw(screen, screen.Bounds())
	renderer, err := NewRenderer(gomono.TTF, gomono.TTF)
	if err != nil {
		t.Fatal(err)
	}
	picture := renderer.Render(OfScreen(screen, theme, 0))
	return func(x, y int) bool { return picture.RGBAAt(x, y).G > 128 }
}

func TestLinesMeetWithoutGaps(t *testing.T) {
	at := inked(t, "╭─┬╮")
	for x := 8; x < 31; x++ {
		if !at(x, 9) || at(x, 7) {
			t.Errorf("the line is broken or thick at %d", x)
		}
	}
	for _, x := range []int{4, 24, 34} {
		if !at(x, CellHeight-1) || at(x, 0) {
			t.Errorf("the line at %d does not go down alone", x)
		}
	}
}

func TestBlocksAndBraille(t *testing.T) {
	at := inked(t, "▀▄▌⢁")
	var rows []string
	for y := 2; y < CellHeight; y += 5 {
		row := ""
		for x := 2; x < 4*CellWidth; x += 5 {
			row += map[bool]string{true: "#", false: "."}[at(x, y)]
		}
		rows = append(rows, row)
	}
	if got := strings.Join(rows, " "); got != "##..#.#. ##..#... ..###... ..###..#" {
		t.Error(got)
	}
}

func TestEverySeatHasAMarkOfItsOwn(t *testing.T) {
	theme, seen := board.NewTheme(true, colorprofile.TrueColor), map[string]string{}
	for seat := range 16 {
		glyph := theme.Glyph(seat)
		at, pixels := inked(t, glyph), make([]byte, CellWidth*CellHeight)
		for i := range pixels {
			if at(i%CellWidth, i/CellWidth) {
				pixels[i] = 1
			}
		}
		if other, taken := seen[string(pixels)]; taken || !new(Figure).Mark(glyph, 0, 0, 1, Ink{}) {
			t.Errorf("%s has no mark, or that of %s", glyph, other)
		}
		seen[string(pixels)] = glyph
	}
}
