package life

import (
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/tui/board"
)

type keyMap struct {
	move, leap, zoom, overview, follow           key.Binding
	apply, run, pause, step, save, brush, pencil key.Binding
	turn, flip, undo, discard, home, acceptHint  key.Binding
}

func newKeyMap() keyMap {
	return keyMap{
		move:       widget.Key("←↑↓→", "move", "left", "up", "down", "right", "h", "k", "j", "l"),
		leap:       widget.Key("shift+←↑↓→", "move far", "shift+left", "shift+up", "shift+down", "shift+right"),
		zoom:       widget.Key("+/-", "zoom", "+", "=", "-", "_"),
		overview:   widget.Key("0", "whole board", "0"),
		follow:     widget.Key("tab", "follow a seat", "tab", "shift+tab"),
		apply:      widget.Key("space", "place", "space"),
		run:        widget.Key("enter", "run", "enter"),
		pause:      widget.Key("enter", "pause and place", "enter", "space"),
		step:       widget.Key("n", "one generation", "n"),
		save:       widget.Key("w", "save up for it", "w"),
		brush:      widget.Key("s/S", "pattern", "s", "S"),
		pencil:     widget.Key("d", "draw", "d"),
		turn:       widget.Key("r", "rotate", "r"),
		flip:       widget.Key("f", "flip", "f"),
		undo:       widget.Key("u", "take back", "u", "backspace"),
		discard:    widget.Key("x", "clear", "x"),
		home:       widget.Key("c", "my patch", "c"),
		acceptHint: widget.Key("a", "take the hint", "a"),
	}
}

func (m *model) Keys() []key.Binding {
	k := &m.keys
	switch {
	case m.editing():
		keys := []key.Binding{
			k.apply, k.run, k.brush, k.turn, k.pencil, k.zoom, k.move,
			k.undo, k.flip, k.save, k.step, k.discard, k.home, k.overview, k.leap,
		}
		if _, hinted := m.hint(); hinted {
			return slices.Insert(keys, 0, k.acceptHint)
		}
		return keys
	case m.playing():
		return []key.Binding{k.pause, k.zoom, k.follow, k.move, k.overview, k.home, k.leap}
	}
	return []key.Binding{k.zoom, k.follow, k.move, k.overview, k.leap}
}

func (m *model) Update(msg tea.Msg) board.Reply {
	if m.scene.Cells == nil {
		return board.Reply{}
	}
	// Input may come faster than frames, so the camera may have moved since.
	m.view = m.camera.over(m.field)
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		m.notice = ""
		return m.press(msg)
	case tea.MouseMsg:
		m.point(msg)
	}
	return board.Reply{}
}

func (m *model) press(msg tea.KeyPressMsg) board.Reply {
	const leap = 8
	k := &m.keys
	switch {
	case key.Matches(msg, k.move):
		m.moveCursor(slices.Index(k.move.Keys(), msg.String()), 1)
	case key.Matches(msg, k.leap):
		m.moveCursor(slices.Index(k.leap.Keys(), msg.String()), leap)
	case key.Matches(msg, k.zoom):
		m.zoom(msg.String() == "+" || msg.String() == "=")
	case key.Matches(msg, k.overview):
		m.camera.span, m.followed, m.pointing = whole, nobody, false
	case key.Matches(msg, k.follow) && msg.Mod.Contains(tea.ModShift):
		m.followNext(-1)
	case key.Matches(msg, k.follow):
		m.followNext(1)
	case key.Matches(msg, k.home) && m.playing():
		m.cursor, m.camera.center = m.editor.middle(), m.editor.middle()
		m.approach()
	case m.editing():
		return m.edit(msg)
	case key.Matches(msg, k.pause) && m.playing():
		m.pause()
	}
	return board.Reply{}
}

func (m *model) edit(msg tea.KeyPressMsg) board.Reply {
	k, e := &m.keys, m.editor
	switch {
	case key.Matches(msg, k.run):
		return m.runUntil(never)
	case key.Matches(msg, k.step):
		return m.runUntil(m.scene.Iteration + 1)
	case key.Matches(msg, k.save):
		return m.save()
	case key.Matches(msg, k.acceptHint):
		return m.acceptHint()
	case key.Matches(msg, k.apply):
		m.apply()
	case key.Matches(msg, k.brush) && msg.String() == "S":
		e.choose(e.brush - 1)
	case key.Matches(msg, k.brush):
		e.choose(e.brush + 1)
	case key.Matches(msg, k.pencil):
		e.choose(0)
	case key.Matches(msg, k.turn):
		e.stamp = e.stamp.Turned()
	case key.Matches(msg, k.flip):
		e.stamp = e.stamp.Flipped()
	case key.Matches(msg, k.undo):
		e.undo()
	case key.Matches(msg, k.discard):
		e.stroke(nil)
	}
	return board.Reply{}
}

// moveCursor goes left, up, down or right. While placing, the view scrolls when
// the cursor nears its edge; otherwise it pans with the cursor.
func (m *model) moveCursor(direction, pixels int) {
	const margin, panning = 0.2, 2
	if !m.editing() && !m.view.whole() {
		m.startPointing()
		if m.view.span < cellSpan {
			pixels *= panning
		}
	}
	way := [...]point{{-1, 0}, {0, 1}, {0, -1}, {1, 0}}[direction%4]
	cells := pixels * m.view.pixelSize()
	m.cursor, m.pointing, m.followed = m.cursor.plus(way.x*cells, way.y*cells), true, nobody
	if !m.editing() || !m.view.shows(m.cursor, margin) {
		m.camera.center = m.camera.center.plus(way.x*cells, way.y*cells)
	}
	if m.view = m.camera.over(m.field); !m.view.shows(m.cursor, 0) {
		m.camera.center = m.cursor
	}
}

func (m *model) startPointing() {
	if !m.pointing {
		m.cursor = m.camera.center
	}
}

// zoom closes in on the cursor, or from the whole board on the leader.
func (m *model) zoom(in bool) {
	switch {
	case m.pointing || m.editing():
		m.camera.center = m.cursor
	case m.view.whole():
		m.camera.center, _ = heartOf(m.scene.Cells, m.leader(), m.cursor)
	}
	m.camera.span = m.view.zoomed(in)
}

func (m *model) leader() int {
	leader := 0
	for seat, standing := range m.scene.Seats {
		if standing.Alive > m.scene.Seats[leader].Alive {
			leader = seat
		}
	}
	return leader
}
