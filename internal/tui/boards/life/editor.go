package life

import (
	"slices"

	"github.com/agon/agon/rules/life"
	"github.com/agon/agon/rules/life/pattern"
)

// An editor is one person's brush and the cells drafted with it.
type editor struct {
	seat   int
	origin point
	// resumes is the iteration at which the person is next asked to place.
	resumes int

	brushes []pattern.Entry // the pencil, then the library
	brush   int
	stamp   pattern.Pattern // the brush, as it has been turned

	draft   []point
	earlier [][]point // the draft before each stroke
}

func newEditor(seat, patch int) *editor {
	const firstBrush = "acorn"
	pencil := pattern.Entry{Name: "pencil", About: "Draws and rubs out single cells"}
	origin := life.Origin(patch)
	e := &editor{seat: seat, origin: point{origin[0], origin[1]}, brushes: append([]pattern.Entry{pencil}, pattern.Library()...)}
	e.choose(1 + slices.Index(pattern.Names(), firstBrush))
	return e
}

func (e *editor) choose(brush int) {
	e.brush, e.stamp = wrap(brush, len(e.brushes)), pattern.Pattern{{0, 0}}
	if !e.drawing() {
		e.stamp = e.brushes[e.brush].Cells()
	}
}

func (e *editor) drawing() bool { return e.brush == 0 }

func (e *editor) middle() point { return e.origin.plus(life.PatchSize/2, life.PatchSize/2) }

func (e *editor) owns(cell point) bool { return patchOf(cell) == patchOf(e.origin) }

func (e *editor) onBoard(cell [2]int) point {
	return e.origin.plus(wrap(cell[0], life.PatchSize), wrap(cell[1], life.PatchSize))
}

func (e *editor) stampAt(center point) []point {
	var cells []point
	for _, cell := range e.stamp.Centered(0, 0) {
		cells = append(cells, center.plus(cell[0], cell[1]))
	}
	return cells
}

// with gives the draft with some more cells, none of them twice.
func (e *editor) with(cells []point) []point {
	draft := slices.Clone(e.draft)
	for _, cell := range cells {
		if !slices.Contains(draft, cell) {
			draft = append(draft, cell)
		}
	}
	return draft
}

func (e *editor) without(cell point) []point {
	return slices.DeleteFunc(slices.Clone(e.draft), func(p point) bool { return p == cell })
}

// stroke replaces the draft in a way that can be undone.
func (e *editor) stroke(draft []point) {
	e.earlier, e.draft = append(e.earlier, e.draft), draft
}

func (e *editor) undo() {
	if last := len(e.earlier) - 1; last >= 0 {
		e.draft, e.earlier = e.earlier[last], e.earlier[:last]
	}
}

// take empties the draft into an action.
func (e *editor) take() life.Action {
	var action life.Action
	for _, cell := range e.draft {
		action.Cells = append(action.Cells, [2]int{cell.x - e.origin.x, cell.y - e.origin.y})
	}
	e.draft, e.earlier = nil, nil
	return action
}
