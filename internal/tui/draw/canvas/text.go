package canvas

import (
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// A Span is plain text in one style.
type Span struct {
	Text  string
	Style Style
}

// Width gives the number of cells that plain text takes.
func Width(s string) int {
	total := 0
	for s != "" {
		cluster, width := nextCluster(s)
		s, total = s[len(cluster):], total+width
	}
	return total
}

// SpansWidth gives the number of cells that spans take.
func SpansWidth(spans ...Span) int {
	total := 0
	for _, span := range spans {
		total += Width(span.Text)
	}
	return total
}

// nextCluster gives the first character of s as a reader sees it. Whatever must
// not be drawn has no width.
func nextCluster(s string) (cluster string, width int) {
	first, size := utf8.DecodeRuneInString(s)
	switch {
	case unicode.IsControl(first) || first == utf8.RuneError && size == 1:
		return s[:size], 0
	case size == 1 && (len(s) == 1 || s[1] < utf8.RuneSelf):
		return s[:1], 1
	}
	cluster, width = ansi.FirstGraphemeCluster(s, ansi.GraphemeWidth)
	return cluster, min(width, 2)
}

// Put writes one character that is one cell wide. It is the fast way to draw a
// known sign; outside text goes through Text.
func (a Area) Put(x, y int, char rune, style Style) {
	if a.has(x, y) {
		a.canvas.put(a.index(x, y), char, style)
	}
}

// Text writes plain text from a cell, and returns the column after it. Control
// codes are left out, and so is a wide character that the edge would cut.
func (a Area) Text(x, y int, s string, style Style) int {
	for s != "" && x < a.W {
		cluster, width := nextCluster(s)
		s = s[len(cluster):]
		if width > 0 && a.has(x, y) && a.has(x+width-1, y) {
			a.canvas.putCluster(a.index(x, y), cluster, width, style)
		}
		x += width
	}
	return x
}

// Print writes spans one after another, and returns the column after them.
// What does not fit ends in an ellipsis.
func (a Area) Print(x, y int, spans ...Span) int {
	cut := x < a.W && x+SpansWidth(spans...) > a.W
	for _, span := range spans {
		x = a.Text(x, y, span.Text, span.Style)
		if cut && x >= a.W {
			a.Put(a.W-1, y, '…', span.Style)
			return a.W
		}
	}
	return x
}

// PrintRight writes spans against the right edge, and returns their first column.
func (a Area) PrintRight(y int, spans ...Span) int {
	x := max(a.W-SpansWidth(spans...), 0)
	a.Print(x, y, spans...)
	return x
}

// PrintCenter writes spans in the middle of a line.
func (a Area) PrintCenter(y int, spans ...Span) {
	a.Print(max(a.W-SpansWidth(spans...), 0)/2, y, spans...)
}

func (c *Canvas) put(at int, char rune, style Style) {
	c.vacate(at)
	c.cells[at].char, c.cells[at].style = char, style
}

func (c *Canvas) putCluster(at int, cluster string, width int, style Style) {
	char, size := utf8.DecodeRuneInString(cluster)
	if size < len(cluster) {
		char = firstCluster - rune(len(c.clusters))
		c.clusters = append(c.clusters, cluster)
	}
	c.put(at, char, style)
	if width == 2 {
		c.put(at+1, rightHalf, style)
	}
}

// vacate blanks the other half of a wide character that is about to lose one.
func (c *Canvas) vacate(at int) {
	if c.cells[at].char == rightHalf {
		c.cells[at-1].char = ' '
	} else if at+1 < len(c.cells) && c.cells[at+1].char == rightHalf {
		c.cells[at+1].char = ' '
	}
}
