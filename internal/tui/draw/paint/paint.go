// Package paint turns the positions of a match into figures. A game whose scene has
// no painter here is drawn as its terminal board shows it.
package paint

import (
	"math"
	"strconv"

	"github.com/charmbracelet/colorprofile"

	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/internal/tui/draw/figure"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/halite"
	"github.com/agon/agon/rules/hex"
	"github.com/agon/agon/rules/life"
	"github.com/agon/agon/rules/lighthouses"
	"github.com/agon/agon/rules/poker"
	"github.com/agon/agon/tui/board"
)

// Height is that of every board's figure, in its own units.
const Height = 720

// A Seat is how a player looks.
type Seat struct {
	Name, Glyph string
	Ink         figure.Ink
}

// inks are the colours of the terminal's themes.
type inks struct {
	background, surface, border, faint, muted, text, accent, cursor, good, warn, bad figure.Ink
}

// A Painter paints one match, secrets and all.
type Painter struct {
	Seats []Seat
	inks
	*figure.Figure // the one being painted

	game    *rules.Game
	options rules.Options
	kit     board.Kit
	dark    *board.Theme
	frame   board.Frame
}

// New makes a painter. The kit may be empty.
func New(game *rules.Game, header referee.Header, kit board.Kit) *Painter {
	dark, light := board.NewTheme(true, colorprofile.TrueColor), board.NewTheme(false, colorprofile.TrueColor)
	both := func(onDark, onLight board.Color) figure.Ink { return figure.Ink{Dark: onDark, Light: onLight} }
	p := &Painter{game: game, options: game.Shown(header.Options), kit: kit, dark: dark, Figure: new(figure.Figure), inks: inks{
		background: both(dark.Background, light.Background), surface: both(dark.Surface, light.Surface),
		border: both(dark.Border, light.Border), faint: both(dark.Faint, light.Faint), muted: both(dark.Muted, light.Muted),
		text: both(dark.Text, light.Text), accent: both(dark.Accent, light.Accent), cursor: both(dark.Cursor, light.Cursor),
		good: both(dark.Good, light.Good), warn: both(dark.Warn, light.Warn), bad: both(dark.Bad, light.Bad),
	}}
	p.frame.Audience = rules.Omniscient()
	for i, seat := range header.Seats {
		p.frame.Seats = append(p.frame.Seats, board.Seat{Name: seat.Name, Color: board.ParseColor(seat.Color), Clock: rules.NoClock})
		p.Seats = append(p.Seats, Seat{seat.Name, dark.Glyph(i), both(dark.SeatIn(&p.frame, i), light.SeatIn(&p.frame, i))})
	}
	return p
}

// Board paints a position. All the figures of a match have the same size.
func (p *Painter) Board(state rules.State) *figure.Figure {
	switch scene := state.Scene(rules.Omniscient()).(type) {
	case *hex.Position:
		p.hex(scene)
	case *halite.Scene:
		p.halite(scene)
	case life.Scene:
		p.life(scene)
	case *lighthouses.Scene:
		p.lighthouses(scene)
	case *poker.Scene:
		p.poker(scene)
	default:
		p.unknown(state, scene)
	}
	return p.Figure
}

func (p *Painter) begin(width float64, backdrop figure.Ink) {
	p.Figure = &figure.Figure{Width: width, Height: Height, Shapes: make([]figure.Shape, 0, len(p.Shapes))}
	p.Rect(0, 0, width, Height, backdrop)
}

func (p *Painter) mark(seat int, x, y, radius float64) {
	p.Mark(p.Seats[seat].Glyph, x, y, radius, p.Seats[seat].Ink)
}

// name writes a seat's glyph and as much of its name as fits.
func (p *Painter) name(seat int, x, y, size, width float64) {
	p.mark(seat, x+size*0.35, y, size*0.33)
	p.Text(x+size*1.1, y, size, figure.Bold, p.Seats[seat].Ink, fit(p.Seats[seat].Name, size, width-size*1.1))
}

func fit(words string, size, width float64) string {
	return text.Shorten(words, max(int(width/(size*figure.Advance)), 1))
}

// shade rounds a share to a few steps, so that slow changes rarely make a new shape.
func shade(share float64, steps float64) float64 {
	return math.Round(min(max(share, 0), 1)*steps) / steps
}

// brief writes an amount in four characters or so.
func brief(amount float64) string {
	switch size := math.Abs(amount); {
	case size >= 1e7:
		return strconv.FormatFloat(amount/1e6, 'f', 0, 64) + "M"
	case size >= 1e4:
		return strconv.FormatFloat(amount/1e3, 'f', 0, 64) + "k"
	}
	return strconv.FormatFloat(amount, 'f', 0, 64)
}
