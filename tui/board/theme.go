package board

import (
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
)

const seatCount = 16

// A Theme holds the colours for one viewer's terminal. It is read-only.
type Theme struct {
	Dark    bool
	Profile colorprofile.Profile

	// Background is what the terminal's background is taken to be. It is for
	// mixing; to leave the background alone, draw with None.
	Background Color
	Surface    Color // a raised area, such as a selected row or an empty bar
	Border     Color // lines
	Faint      Color // text that is out of play
	Muted      Color // labels
	Text       Color
	Accent     Color // titles, keys, whatever can be chosen
	Cursor     Color // where the person points
	Good       Color
	Warn       Color
	Bad        Color

	seats [seatCount]Color
}

// NewTheme makes the theme for a terminal's background and colour profile.
func NewTheme(dark bool, profile colorprofile.Profile) *Theme {
	pick := func(onDark, onLight uint32) Color {
		if dark {
			return Hex(onDark)
		}
		return Hex(onLight)
	}
	return &Theme{
		Dark:       dark,
		Profile:    profile,
		Background: pick(0x101014, 0xffffff),
		Surface:    pick(0x24262f, 0xe9ebf0),
		Border:     pick(0x454a5c, 0xb4b9c6),
		Faint:      pick(0x6c707e, 0x9298a6),
		Muted:      pick(0x969cb0, 0x5f6575),
		Text:       pick(0xe4e6ee, 0x1b1d24),
		Accent:     pick(0xb69cff, 0x6a3fd8),
		Cursor:     pick(0xffe27a, 0xb86e00),
		Good:       pick(0x62d98b, 0x14803c),
		Warn:       pick(0xffc14d, 0xa86200),
		Bad:        pick(0xff6b6b, 0xc62828),
		seats: [seatCount]Color{
			pick(0xff5f5f, 0xd72828), // red
			pick(0x4fa8ff, 0x1463d8), // blue
			pick(0x5fd75f, 0x1a8a2e), // green
			pick(0xffd23f, 0xaf8700), // yellow
			pick(0xdf7bff, 0x9a2fd0), // violet
			pick(0x3fe0dc, 0x008b8f), // cyan
			pick(0xff963c, 0xe06400), // orange
			pick(0xffa3cf, 0xdb3f97), // pink
			pick(0xc4f25a, 0x6b8700), // lime
			pick(0x8c86ff, 0x3d2aa8), // indigo
			pick(0x1fb089, 0x005f46), // teal
			pick(0xc4956a, 0x80501e), // brown
			pick(0xb4dcff, 0x3f9bd0), // sky
			pick(0xe63c96, 0x8c0a46), // berry
			pick(0xf2ecc8, 0x3a3a3a), // cream, or charcoal
			pick(0x93a58c, 0x78879b), // slate
		},
	}
}

// Mono reports whether the terminal shows no colour, as under NO_COLOR.
func (t *Theme) Mono() bool { return t.Profile <= colorprofile.ASCII }

// Rich reports whether the terminal has enough colours for tints and gradients.
func (t *Theme) Rich() bool { return t.Profile >= colorprofile.ANSI256 }

// Seat gives a seat's standard colour. Seat 0 is red and seat 1 is blue.
func (t *Theme) Seat(seat int) Color { return t.seats[uint(seat)%seatCount] }

// SeatIn gives a seat's colour in a frame: the player's own choice, made
// readable on this background, or else the standard one.
func (t *Theme) SeatIn(frame *Frame, seat int) Color {
	if own := frame.Seat(seat).Color; own != None {
		return t.Readable(own)
	}
	return t.Seat(seat)
}

// Glyph gives the one-cell sign of a seat, so that colour is never the only one.
func (*Theme) Glyph(seat int) string {
	glyphs := [seatCount]string{"●", "◆", "▲", "■", "★", "▼", "✚", "◐", "○", "◇", "△", "□", "☆", "▽", "◈", "◑"}
	return glyphs[uint(seat)%seatCount]
}

// Readable moves a colour towards the text's until it stands out from the
// background.
func (t *Theme) Readable(c Color) Color {
	const enough = 90
	for t.Contrast(c) < enough {
		c = c.Mix(t.Text, 0.15)
	}
	return c
}

// Contrast says how far a colour's brightness is from the background's, from 0
// to 255.
func (t *Theme) Contrast(c Color) int {
	if c == None {
		return 0
	}
	gap := c.Luma() - t.Background.Luma()
	return max(gap, -gap)
}

// Tint gives a colour at a strength from 0, the background, to 1.
func (t *Theme) Tint(c Color, strength float64) Color { return t.Background.Mix(c, strength) }

// On gives a colour for text that lies on the given one.
func (*Theme) On(c Color) Color {
	if c.Luma() > 135 {
		return Hex(0x101014)
	}
	return Hex(0xffffff)
}

// Style gives a Lip Gloss style for text of a colour. Text is left to the
// terminal, so that it stays readable if the background was guessed wrong.
func (t *Theme) Style(c Color) lipgloss.Style {
	if c == None || c == t.Text || t.Mono() {
		return lipgloss.NewStyle()
	}
	return lipgloss.NewStyle().Foreground(t.Terminal(c))
}
