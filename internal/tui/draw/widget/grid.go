package widget

import "github.com/agon/agon/internal/tui/draw/canvas"

// A Column is as wide as its widest text, and at least Min.
type Column struct {
	Title string
	Right bool // aligned to the right, as figures are
	Min   int
	// Flex columns share the spare room, and shrink to Min when there is too
	// little. If that is not enough, the last columns are dropped.
	Flex bool
}

// A Grid aligns rows of text, wide characters included. It has a header line
// if any column has a title.
type Grid struct {
	Columns []Column
	Rows    [][]canvas.Span // one span a column; a row may be short
	Gap     int             // cells between columns; 0 means 1
}

// Draw draws as many rows as fit. It returns the area of each column below the
// header, empty for a dropped one, so that a caller can draw bars there.
func (t Grid) Draw(a canvas.Area) []canvas.Area {
	header := 0
	for _, column := range t.Columns {
		if column.Title != "" {
			header = 1
		}
	}
	bodies := make([]canvas.Area, len(t.Columns))
	x := 0
	for i, width := range t.widths(a.W) {
		column := t.Columns[i]
		head, body := a.Sub(x, 0, width, a.H).SplitY(header)
		column.print(head, 0, Plain(column.Title, a.Theme().Muted))
		for y, row := range t.Rows[:min(len(t.Rows), body.H)] {
			if i < len(row) {
				column.print(body, y, row[i])
			}
		}
		bodies[i] = body
		x += width + max(t.Gap, 1)
	}
	return bodies
}

func (c Column) print(a canvas.Area, y int, span canvas.Span) {
	if c.Right {
		a.PrintRight(y, span)
	} else {
		a.Print(0, y, span)
	}
}

// widths gives 0 for a dropped column.
func (t Grid) widths(room int) []int {
	gap := max(t.Gap, 1)
	widths, wanted := make([]int, len(t.Columns)), make([]int, len(t.Columns))
	var flexible []int
	room += gap
	for i, column := range t.Columns {
		wanted[i] = t.naturalWidth(i)
		least := wanted[i]
		if column.Flex {
			least = max(column.Min, 1)
		}
		if i > 0 && least+gap > room {
			break
		}
		widths[i] = least
		room -= least + gap
		if column.Flex {
			flexible = append(flexible, i)
		}
	}
	for _, i := range flexible {
		extra := max(min(wanted[i]-widths[i], room), 0)
		widths[i] += extra
		room -= extra
	}
	for n, i := range flexible {
		extra := max(room, 0) / (len(flexible) - n)
		widths[i] += extra
		room -= extra
	}
	return widths
}

func (t Grid) naturalWidth(column int) int {
	width := max(t.Columns[column].Min, canvas.Width(t.Columns[column].Title))
	for _, row := range t.Rows {
		if column < len(row) {
			width = max(width, canvas.Width(row[column].Text))
		}
	}
	return width
}
