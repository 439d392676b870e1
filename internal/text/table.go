package text

import (
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// A Table lines plain text up by the width that it takes on a screen.
type Table struct {
	rows       [][]string
	alignRight []bool
}

// NewTable takes the headings. One that starts with > is of a column of numbers.
func NewTable(headings ...string) *Table {
	t := &Table{rows: [][]string{nil}}
	for _, heading := range headings {
		title, right := strings.CutPrefix(heading, ">")
		t.rows[0], t.alignRight = append(t.rows[0], title), append(t.alignRight, right)
	}
	return t
}

// Add adds a row.
func (t *Table) Add(cells ...string) { t.rows = append(t.rows, cells) }

// Print writes the headings and the rows.
func (t *Table) Print(out io.Writer) error {
	widths := make([]int, len(t.alignRight))
	for _, row := range t.rows {
		for i, cell := range row {
			widths[i] = max(widths[i], ansi.StringWidth(cell))
		}
	}
	var printed strings.Builder
	for _, row := range t.rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-ansi.StringWidth(cell))
			if cells[i] = cell + padding; t.alignRight[i] {
				cells[i] = padding + cell
			}
		}
		printed.WriteString(strings.TrimRight(strings.Join(cells, "  "), " ") + "\n")
	}
	_, err := io.WriteString(out, printed.String())
	return err
}
