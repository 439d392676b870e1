package halite

import (
	"math"
	"strconv"
	"strings"

	"github.com/charmbracelet/colorprofile"

	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/rules/halite"
	"github.com/agon/agon/tui/board"
)

const (
	yardSign  = "⌂"
	wreckSign = "✕"
	goalSign  = "◎"
	spawnSign = "+"
)

var orderSigns = [...]string{halite.Hold: "", halite.North: "↑", halite.East: "→", halite.South: "↓", halite.West: "←", halite.Convert: yardSign, halite.Spawn: spawnSign}

// A tile is how one cell looks: a ground, and up to two signs and a figure on it.
type tile struct {
	ground      board.Color // None keeps what is there
	style       canvas.Style
	first, then string
	figure      string // for cells with room for it
}

func (m *model) drawSea(plan plan) {
	theme, tiles := m.viewport.Theme(), map[int]tile{}
	for cell := range m.scene.Halite {
		if theme.Rich() && m.viewport.scale > 2 {
			m.drawCrystal(cell)
		} else {
			m.drawTile(cell, m.waterTile(theme, cell))
		}
	}
	if m.decision.Open() {
		for _, cell := range m.bridge.goals {
			tiles[cell] = tile{style: canvas.Strong(theme.Text), first: goalSign}
		}
	}
	for _, wreck := range m.scene.Wrecks {
		tiles[wreck.Cell] = wreckTile(theme)
	}
	for seat, fleet := range m.scene.Players {
		for _, yard := range fleet.Yards {
			tiles[yard.Cell] = m.yardTile(theme, seat, plan.orders[yard.ID])
		}
		for i, ship := range fleet.Ships {
			tiles[ship.Cell] = m.shipTile(theme, seat, i, tiles[ship.Cell], plan)
		}
	}
	if m.pointing {
		tiles[m.cursor] = cursorTile(theme, tiles[m.cursor], m.waterTile(theme, m.cursor))
	}
	for cell, t := range tiles {
		m.drawTile(cell, t)
	}
}

// richness runs from 0 to 1, and sets small amounts well apart.
func (m *model) richness(amount float64) float64 {
	return math.Sqrt(min(amount/max(m.scene.MaxCell, 1), 1))
}

func (m *model) waterTile(theme *board.Theme, cell int) tile {
	richness := m.richness(m.scene.Halite[cell])
	if theme.Rich() {
		return tile{ground: waterColor(theme, 0.85*richness*math.Sqrt(richness))}
	}
	grades := [...]string{" ", ".", ":", "░", "▒"}
	grade := grades[int(math.Ceil(richness*float64(len(grades)-1)))]
	return tile{style: canvas.Fg(theme.Muted), first: grade, then: strings.Trim(grade, ".")}
}

// waterColor keeps to a hue that no seat has, so that ships stand out on it. With
// 256 colours only greys are fine enough for that.
func waterColor(theme *board.Theme, glow float64) board.Color {
	deep, bright := board.Hex(0x0f1524), board.Hex(0x63b5b8)
	switch full := theme.Profile == colorprofile.TrueColor; {
	case full && !theme.Dark:
		deep, bright = board.Hex(0xeef4fa), board.Hex(0x4d9fa8)
	case !theme.Dark:
		deep, bright = board.Hex(0xeeeeee), board.Hex(0x808080)
	case !full:
		deep, bright = board.Hex(0x1c1c1c), board.Hex(0x9e9e9e)
	}
	return deep.Mix(bright, glow)
}

// drawCrystal draws a cell's halite as a spot that widens and brightens with it.
func (m *model) drawCrystal(cell int) {
	v, richness := &m.viewport, m.richness(m.scene.Halite[cell])
	x, y, shown := v.corner(cell)
	if !shown {
		return
	}
	middle := float64(v.scale-1) / 2
	for down := range v.scale {
		for across := range v.scale {
			away := math.Hypot(float64(across)-middle, float64(down)-middle) / float64(v.scale)
			glow := richness * min(max(1.3*(richness+0.65-2.6*away), 0), 1)
			v.Set(x+across, y+down, waterColor(v.Theme(), glow))
		}
	}
}

func wreckTile(theme *board.Theme) tile {
	return tile{ground: theme.Accent, style: canvas.Strong(theme.On(theme.Accent)), first: wreckSign}
}

func (m *model) yardTile(theme *board.Theme, seat int, order halite.Order) tile {
	color := theme.SeatIn(&m.frame, seat)
	t := tile{ground: color, style: canvas.Strong(theme.On(color)), first: yardSign, figure: "yard"}
	if theme.Mono() {
		t.style.Attr, t.then = canvas.Reverse, theme.Glyph(seat)
	}
	if order == halite.Spawn {
		t.then = spawnSign
	}
	return t
}

// shipTile shows a ship's order while one is being given, and else its seat. It
// keeps the ground of a yard or a wreck beneath.
func (m *model) shipTile(theme *board.Theme, seat, index int, beneath tile, plan plan) tile {
	ship, color := m.scene.Players[seat].Ships[index], theme.SeatIn(&m.frame, seat)
	t := tile{ground: theme.Tint(color, 0.2), style: canvas.Strong(color), first: theme.Glyph(seat), then: m.cargoSign(ship.Cargo)}
	switch {
	case m.viewport.scale == 1:
		t.ground = color
	case !theme.Rich():
		t.ground = board.None
	case theme.Profile != colorprofile.TrueColor: // a dark tint would come out as another hue
		t.ground = waterColor(theme, 0)
	}
	if ship.Cargo > 0 {
		t.figure = widget.Compact(math.Round(ship.Cargo))
	}
	if m.viewport.scale >= roomyScale {
		t.then = orderSigns[m.scene.Headings[seat][index]]
	}
	switch beneath.first {
	case yardSign:
		t.ground, t.style, t.then = beneath.ground, beneath.style, yardSign
	case wreckSign:
		t.ground, t.style, t.then = beneath.ground, beneath.style, wreckSign
	}
	order, planned := plan.orders[ship.ID]
	switch {
	case planned && m.viewport.scale >= roomyScale:
		t.then = orderSigns[order]
	case order != halite.Hold:
		t.first = orderSigns[order]
	}
	if plan.personal[ship.ID] {
		t.style.Attr |= canvas.Underline
	}
	return t
}

// cargoSign is a bar that fills as the cargo nears what the richest cell holds.
func (m *model) cargoSign(cargo float64) string {
	bars := [...]string{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇"}
	return bars[int(math.Ceil(min(cargo/max(m.scene.MaxCell, 1), 1)*float64(len(bars)-1)))]
}

// cursorTile avoids the theme's own cursor colour, which is close to seat 3's.
func cursorTile(theme *board.Theme, unit, water tile) tile {
	if unit.first == "" {
		unit = water
	}
	if theme.Mono() && strings.Trim(unit.first, " .:░▒") == "" {
		unit.first, unit.then = "[", "]"
	}
	unit.ground, unit.style.Fg = theme.Text, theme.On(theme.Text)
	if theme.Mono() {
		unit.style.Attr ^= canvas.Reverse
	}
	return unit
}

// From roomyScale on, a cell has a second line for a figure.
const roomyScale = 4

func (m *model) drawTile(cell int, t tile) {
	v := &m.viewport
	x, y, shown := v.corner(cell)
	if !shown {
		return
	}
	if v.scale == 1 && !v.Theme().Rich() && t.ground == board.None && len(t.first) > 1 {
		t.ground = v.Theme().Border // one pixel has no room for a sign
	}
	if t.ground != board.None && (v.scale == 1 || !v.Theme().Mono()) {
		v.Rect(x, y, v.scale, v.scale, t.ground)
	}
	lines := v.lines(cell)
	if t.first == "" || lines.Empty() {
		return
	}
	for row := range lines.H {
		lines.Text(0, row, strings.Repeat(" ", lines.W), t.style)
	}
	top := max(lines.H-2, 0) / 2
	lines.Text((lines.W-2)/2+lines.W%2, top, t.first+t.then, t.style)
	if lines.H > 1 {
		lines.PrintCenter(top+1, canvas.Span{Text: t.figure, Style: canvas.Style{Fg: t.style.Fg, Attr: t.style.Attr & canvas.Reverse}})
	}
}

// place writes a cell as its row and column, and as the index that bots are sent.
func (m *model) place(cell int) string {
	return "row " + strconv.Itoa(cell/m.scene.Size) + " col " + strconv.Itoa(cell%m.scene.Size) + " #" + strconv.Itoa(cell)
}
