package board_test

import (
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/agon/agon/tui/board"
)

func TestSeatsAreToldApart(t *testing.T) {
	for _, dark := range []bool{true, false} {
		theme := board.NewTheme(dark, colorprofile.ANSI256)
		glyphs, indexes := map[string]int{}, map[uint8]int{}
		for seat := range 16 {
			glyph, color := theme.Glyph(seat), theme.Seat(seat)
			if other, taken := glyphs[glyph]; taken || ansi.StringWidth(glyph) != 1 {
				t.Errorf("the glyph %q of seat %d is wide, or is seat %d's", glyph, seat, other)
			}
			if other, taken := indexes[theme.Index(color)]; taken {
				t.Errorf("dark %v: seats %d and %d look alike in 256 colours", dark, other, seat)
			}
			if theme.Contrast(color) < 90 {
				t.Errorf("dark %v: seat %d's %v is hard to read", dark, seat, color)
			}
			glyphs[glyph], indexes[theme.Index(color)] = seat, seat
		}
	}
}

func TestAPlayersOwnColourIsMadeReadable(t *testing.T) {
	for _, dark := range []bool{true, false} {
		theme := board.NewTheme(dark, colorprofile.TrueColor)
		frame := &board.Frame{Seats: []board.Seat{{Color: theme.Background}, {Color: board.Hex(0x20a060)}, {}}}
		if got := theme.SeatIn(frame, 0); theme.Contrast(got) < 90 {
			t.Errorf("dark %v: the background's colour became %v", dark, got)
		}
		if got := theme.SeatIn(frame, 1); got != frame.Seats[1].Color {
			t.Errorf("dark %v: a readable colour became %v", dark, got)
		}
		if theme.SeatIn(frame, 2) != theme.Seat(2) || theme.SeatIn(frame, 40) != theme.Seat(40) {
			t.Errorf("dark %v: a seat without a colour did not get the standard one", dark)
		}
	}
}

func TestParseColor(t *testing.T) {
	for written, want := range map[string]board.Color{
		"#ff8800": board.RGB(255, 136, 0), "#FF8800": board.Hex(0xff8800), "#000000": board.RGB(0, 0, 0),
		"": board.None, "ff8800": board.None, "#f80": board.None, "#ff88zz": board.None, "#+f8800": board.None,
	} {
		if got := board.ParseColor(written); got != want {
			t.Errorf("ParseColor(%q) = %q, want %q", written, got, want)
		}
	}
}

func TestMix(t *testing.T) {
	from, to := board.Hex(0xff0080), board.Hex(0x00ff80)
	for share, want := range map[float64]board.Color{-1: from, 0: from, 0.5: board.Hex(0x7f7f80), 1: to, 2: to} {
		if got := from.Mix(to, share); got != want {
			t.Errorf("a mix at %v is %v, want %v", share, got, want)
		}
	}
	if from.Mix(board.None, 1) != from || board.None.Mix(to, 0) != to {
		t.Error("None changed a mix")
	}
}

func TestPaletteColoursKeepTheirIndex(t *testing.T) {
	theme := board.NewTheme(true, colorprofile.ANSI256)
	for index := 16; index < 256; index++ {
		r, g, b, _ := ansi.IndexedColor(index).RGBA()
		if got := theme.Index(board.RGB(uint8(r), uint8(g), uint8(b))); int(got) != index {
			t.Errorf("colour %d became %d", index, got)
		}
	}
}
