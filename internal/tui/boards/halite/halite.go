// Package halite is the board of Halite.
package halite

import (
	"slices"

	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/rules/halite"
	"github.com/agon/agon/tui/board"
)

// Kit gives the board of Halite.
func Kit() board.Kit {
	return board.Kit{
		New:    func(match board.Match) board.Board { return &model{match: match, bridges: map[int]*bridge{}} },
		Scenes: scenes,
		FPS:    6, Preview: 100, Previewer: "medium", Pilot: true,
	}
}

type model struct {
	match    board.Match
	frame    board.Frame
	scene    *halite.Scene // nil before the first frame
	decision widget.Decision

	bridges map[int]*bridge // by seat, since people may share the screen
	bridge  *bridge         // of the seat that was last asked, or nil

	cursor    int
	pointing  bool      // the cursor is shown
	following halite.ID // the ship that the cursor moves with, or 0
	picked    halite.ID // the ship that is being given a destination, or 0
	zoomed    bool      // the person wants the other of the two small scales
	notice    string

	canvas   canvas.Canvas
	viewport viewport // of the latest view
	buttons  widget.Buttons
}

func (m *model) Show(frame board.Frame) board.Reply {
	scene, ok := frame.Scene.(*halite.Scene)
	if !ok || scene == nil {
		return board.Reply{}
	}
	if m.scene == nil || m.scene.Size != scene.Size {
		m.cursor = scene.Size/2*scene.Size + scene.Size/2
	}
	m.frame, m.scene = frame, scene
	m.follow()
	var reply board.Reply
	if m.decision.Follow(frame.Ask) {
		reply = m.openTurn(frame.Ask)
	}
	if hint, ok := widget.Hint[halite.Action](&m.decision); ok {
		m.bridge.hint = hint
	}
	if !m.decision.Open() {
		m.picked = 0
	}
	return reply
}

func (m *model) follow() {
	for _, fleet := range m.scene.Players {
		if at := slices.IndexFunc(fleet.Ships, func(ship halite.Ship) bool { return ship.ID == m.following }); at >= 0 {
			m.cursor = fleet.Ships[at].Cell
		}
	}
}

func (m *model) pointAt(cell int) {
	m.cursor, m.pointing, m.following = cell, true, 0
	if ship, _, found := m.shipAt(cell); found {
		m.following = ship.ID
	}
}

func (m *model) shipAt(cell int) (ship halite.Ship, seat int, found bool) {
	for seat, fleet := range m.scene.Players {
		if at := slices.IndexFunc(fleet.Ships, func(ship halite.Ship) bool { return ship.Cell == cell }); at >= 0 {
			return fleet.Ships[at], seat, true
		}
	}
	return halite.Ship{}, 0, false
}

func (m *model) yardAt(cell int) (yard halite.Yard, seat int, found bool) {
	for seat, fleet := range m.scene.Players {
		if at := slices.IndexFunc(fleet.Yards, func(yard halite.Yard) bool { return yard.Cell == cell }); at >= 0 {
			return fleet.Yards[at], seat, true
		}
	}
	return halite.Yard{}, 0, false
}

// View draws the sea, and beside it the seats, the charts and the cell under
// the cursor.
func (m *model) View(theme *board.Theme, width, height int) string {
	const leastWidthForSide, leastSide, mostSide = 60, 30, 76
	field := m.canvas.Reset(theme, width, height)
	m.buttons.Reset()
	if m.scene == nil {
		return m.canvas.String()
	}
	var plan plan
	if m.decision.Open() {
		plan = m.bridge.plan(m.scene)
	}
	if !m.match.Preview && width >= leastWidthForSide {
		room := width - leastSide - 1
		var side canvas.Area
		field, side = field.SplitX(max(min(m.scale(room, height)*m.scene.Size, room)+1, width-mostSide))
		field, _ = field.SplitX(field.W - 1)
		m.drawSide(side, plan)
	}
	m.viewport = fitViewport(field, m.scene.Size, m.scale(field.W, field.H), m.viewport.centre(m.cursor))
	m.drawSea(plan)
	return m.canvas.String()
}

// scale gives the pixels along a cell's side: the most that show the whole
// board. If that is less than two, a player gets two and a view that scrolls.
func (m *model) scale(width, height int) int {
	const most = 8
	if fitting := min(min(width, 2*height)/m.scene.Size, most); fitting >= 2 {
		return fitting
	}
	if closeUp := m.bridge != nil; closeUp != m.zoomed {
		return 2
	}
	return 1
}
