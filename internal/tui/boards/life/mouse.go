package life

import (
	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/internal/tui/draw/canvas"
)

// A drag is a mouse button held down since it was over a cell.
type drag struct {
	from    point
	drawing bool
}

func (m *model) point(msg tea.MouseMsg) {
	mouse := msg.Mouse()
	x, line, inside := m.view.area.Locate(mouse.X, mouse.Y)
	if _, released := msg.(tea.MouseReleaseMsg); released {
		m.drag = nil
	}
	if !inside {
		return
	}
	cell := m.view.cellAt(x, 2*line)
	switch msg.(type) {
	case tea.MouseWheelMsg:
		m.wheel(mouse.Button, cell)
	case tea.MouseClickMsg:
		m.click(mouse.Button, cell)
	case tea.MouseMotionMsg:
		m.hover(mouse.Button, cell)
	}
}

// wheel zooms and keeps the cell under the pointer where it is.
func (m *model) wheel(button tea.MouseButton, cell point) {
	if button != tea.MouseWheelUp && button != tea.MouseWheelDown {
		return
	}
	dx, dy := cell.towards(m.view.cellAt(m.view.area.W/2, m.view.area.H))
	if span := m.view.zoomed(button == tea.MouseWheelUp); span == whole {
		m.camera.span = whole
	} else {
		m.camera = camera{span, cell.plus(dx*m.view.span/span, dy*m.view.span/span)}
	}
}

func (m *model) click(button tea.MouseButton, cell point) {
	m.cursor, m.pointing, m.followed, m.notice = cell, true, nobody, ""
	m.drag = &drag{from: cell}
	if m.editing() && button == tea.MouseLeft {
		m.apply()
		m.drag = nil
		if m.editor.drawing() {
			m.drag = &drag{from: cell, drawing: true}
		}
	}
}

func (m *model) hover(button tea.MouseButton, cell point) {
	switch {
	case m.drag == nil || button == tea.MouseNone:
		if m.editing() {
			m.cursor = cell
		}
	case !m.drag.drawing:
		m.camera.center = m.camera.center.plus(cell.towards(m.drag.from))
	case m.editing():
		var line []point
		dx, dy := m.drag.from.towards(cell)
		canvas.Trace(0, 0, dx, dy, func(x, y int) { line = append(line, m.drag.from.plus(x, y)) })
		if draft := m.editor.with(line[1:]); m.placeable(draft) {
			m.editor.draft = draft
		}
		m.cursor, m.drag.from = cell, cell
	}
}
