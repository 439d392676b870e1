package halite

import (
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/rules/halite"
	"github.com/agon/agon/tui/board"
)

// Capturing holds while a ship is given a destination.
func (m *model) Capturing() bool { return m.picked != 0 }

func (m *model) Keys() []key.Binding {
	point := widget.Key("←↑↓→", "point", "left", "up", "down", "right")
	next := widget.Key("tab", "next unit", "tab", "shift+tab")
	zoom := widget.Key("z", "zoom", "z")
	zoom.SetEnabled(m.viewport.cramped())
	switch {
	case m.scene == nil:
		return nil
	case m.picked != 0:
		return []key.Binding{point, widget.Key("space", "send here", "space", "enter"), widget.Key("esc", "cancel", "esc")}
	case m.bridge != nil && m.bridge.running && !m.frame.Over:
		return []key.Binding{widget.Key("r", "stop", "r")}
	case !m.decision.Open():
		return []key.Binding{point, next, zoom}
	}
	_, onShip := m.ownShip()
	_, onYard := m.ownYard()
	when := func(works bool, binding key.Binding) key.Binding {
		binding.SetEnabled(works)
		return binding
	}
	return []key.Binding{
		widget.Key("enter", "end turn", "enter"), widget.Key("r", "run", "r"), next,
		when(onShip, widget.Key("wasd", "move", "w", "a", "s", "d")), when(onShip, widget.Key("space", "send", "space")),
		when(onYard, widget.Key("b", "build ship", "b")), when(onShip, widget.Key("x", "hold", "x")),
		when(onShip && !onYard, widget.Key("c", "convert", "c")), when(onShip || onYard, widget.Key("bksp", "release", "backspace", "delete")),
		point, widget.Key("o", "pilot", "o"), zoom,
	}
}

func (m *model) Update(msg tea.Msg) board.Reply {
	if m.scene == nil {
		return board.Reply{}
	}
	switch msg := msg.(type) {
	case *advice:
		return m.takeAdvice(msg)
	case beat:
		return m.takeBeat(msg)
	case tea.KeyPressMsg:
		return m.press(msg.String())
	case tea.MouseClickMsg:
		return m.click(msg)
	}
	return board.Reply{}
}

func (m *model) press(name string) board.Reply {
	if m.notice = ""; m.bridge != nil && m.bridge.running {
		m.bridge.running = false
		return board.Reply{}
	}
	switch arrow := slices.Index([]string{"up", "right", "down", "left"}, name); {
	case arrow >= 0 && !m.pointing:
		m.pointAt(m.cursor)
	case arrow >= 0:
		m.pointAt((halite.North + halite.Order(arrow)).From(m.cursor, m.scene.Size))
	case name == "tab":
		m.cycle(1)
	case name == "shift+tab":
		m.cycle(-1)
	case name == "z":
		m.zoomed = !m.zoomed
	case m.picked != 0 && (name == "space" || name == "enter"):
		m.send()
	case m.picked != 0:
		m.picked = 0
	case m.decision.Open():
		return m.command(name)
	}
	return board.Reply{}
}

func (m *model) command(name string) board.Reply {
	switch name {
	case "enter":
		return m.endTurn()
	case "r":
		return m.toggleRunning()
	case "o":
		return m.nextPilot()
	case "x", "w", "d", "s", "a", "c":
		m.orderShip(halite.Order(slices.Index([]string{"x", "w", "d", "s", "a", "c"}, name)))
	case "b":
		m.toggleSpawn()
	case "space":
		m.pick()
	case "backspace", "delete":
		m.release()
	}
	return board.Reply{}
}

// click points at a cell. A click on one of the person's ships picks it, and the
// next says where to. A second click on a yard builds there.
func (m *model) click(msg tea.MouseClickMsg) board.Reply {
	cell, on := m.viewport.cellAt(msg.X, msg.Y)
	if m.notice = ""; !on {
		return m.buttons.Click(msg.X, msg.Y)
	}
	again := m.pointing && cell == m.cursor
	m.pointAt(cell)
	if m.bridge != nil {
		m.bridge.running = false
	}
	if !m.decision.Open() {
		return board.Reply{}
	}
	_, onShip := m.ownShip()
	_, onYard := m.ownYard()
	switch {
	case msg.Button != tea.MouseLeft:
		m.picked = 0
		m.release()
	case m.picked != 0:
		m.send()
	case onShip:
		m.pick()
	case onYard && again:
		m.toggleSpawn()
	}
	return board.Reply{}
}

// cycle points at the next unit: of the person's own fleet, if there is one.
func (m *model) cycle(by int) {
	var cells []int
	for seat, fleet := range m.scene.Players {
		if m.bridge != nil && seat != m.bridge.seat {
			continue
		}
		for _, ship := range fleet.Ships {
			cells = append(cells, ship.Cell)
		}
		for _, yard := range fleet.Yards {
			cells = append(cells, yard.Cell)
		}
	}
	if slices.Sort(cells); len(cells) == 0 {
		return
	}
	cells = slices.Compact(cells)
	at, onUnit := slices.BinarySearch(cells, m.cursor)
	if onUnit || by < 0 {
		at += by
	}
	m.pointAt(cells[(at+len(cells))%len(cells)])
}
