// Package life is the board of multiplayer Life.
package life

import (
	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/life"
	"github.com/agon/agon/rules/life/torus"
	"github.com/agon/agon/tui/board"
)

// Kit gives the board of Life.
func Kit() board.Kit {
	return board.Kit{New: newModel, Scenes: scenes, Wants: []string{life.WantBoard}, FPS: 60, Preview: 1500, Previewer: "easy"}
}

const (
	nobody = -1
	// unknown is a rival's balance, which observations do not carry.
	unknown = -1
)

type model struct {
	match board.Match
	keys  keyMap
	frame board.Frame
	scene life.Scene // its Cells are nil before the first frame

	camera   camera
	cursor   point
	pointing bool // the cursor shows even when nobody here is placing
	followed int  // the seat that the camera tracks, or nobody
	drag     *drag

	decision widget.Decision
	editors  map[int]*editor // by seat, for the people at this screen
	editor   *editor         // of the latest seat asked; nil for a spectator
	notice   string

	canvas canvas.Canvas
	raster raster
	field  canvas.Area // of the latest View
	view   viewport
}

func newModel(match board.Match) board.Board {
	middle := point{life.Size / 2, life.Size / 2}
	return &model{match: match, keys: newKeyMap(), cursor: middle, followed: nobody, editors: map[int]*editor{}}
}

func (m *model) Show(frame board.Frame) board.Reply {
	scene, ok := frame.Scene.(life.Scene)
	if !ok || scene.Cells == nil {
		return board.Reply{}
	}
	moved, undone := scene.Cells != m.scene.Cells, scene.Iteration < m.scene.Iteration
	m.frame, m.scene = frame, scene
	if undone {
		m.pause()
	}
	if moved {
		m.track()
	}
	if m.decision.Follow(frame.Ask) {
		return m.asked(frame.Ask)
	}
	return board.Reply{}
}

func (m *model) Capturing() bool { return false }

func (m *model) View(theme *board.Theme, width, height int) string {
	area := m.canvas.Reset(theme, width, height)
	if m.scene.Cells == nil {
		return m.canvas.String()
	}
	field, side, footer := m.divide(area)
	m.field, m.view = field, m.camera.over(field)
	m.drawField()
	m.drawSide(side)
	m.drawFooter(footer)
	return m.canvas.String()
}

// divide gives the field all the room that it can use, and keeps it together
// with the side panel. A narrow window has a footer in place of the panel.
func (m *model) divide(area canvas.Area) (field, side, footer canvas.Area) {
	const narrow, leastSide, mostSide = 60, 34, 64
	nothing := area.Sub(0, 0, 0, 0)
	switch {
	case m.match.Preview:
		return area, nothing, nothing
	case area.W < narrow:
		field, footer = area.SplitY(area.H - 2)
		return field, nothing, footer
	}
	area = area.Inset(1, 0)
	square := wholeSpan(area.W-leastSide, area.H)
	sideWidth := min(area.W-square, mostSide)
	field, side = area.SplitX(area.W - sideWidth)
	_, side = side.SplitX(2)
	return field, side, nothing
}

// scenes keeps the peaks and the history, which observations do not carry.
func scenes(start players.Start) func(rules.Observation) rules.Scene {
	var (
		history rules.History
		peaks   [torus.MaxSeats]int
	)
	patches, iterations := start.Options.Ints("patches"), start.Options.Int("iterations")
	return func(observation rules.Observation) rules.Scene {
		o, ok := observation.(*life.Observation)
		if !ok || len(o.Alive) != len(patches) {
			return nil
		}
		scene := life.Scene{Iteration: o.Iteration, Iterations: iterations, Over: o.Iteration > iterations}
		figures := make([]float64, len(o.Alive))
		for seat, alive := range o.Alive {
			peaks[seat], figures[seat] = max(peaks[seat], alive), float64(alive)
			standing := life.Standing{Patch: patches[seat], Alive: alive, Peak: peaks[seat], Tokens: unknown}
			if seat == start.Seat {
				standing.Tokens = o.Tokens
			}
			scene.Seats = append(scene.Seats, standing)
		}
		history.Add(figures)
		cells := o.Board
		if cells == nil {
			cells = torus.New(len(patches))
		}
		scene.History, scene.Cells = history.Series(), cells.Snapshot()
		return scene
	}
}
