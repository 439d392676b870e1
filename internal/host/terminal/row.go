package terminal

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// A cell is one column of a row. The right half of a wide character has no text.
type cell struct {
	text  string
	style style
	// sure says that every terminal moves its cursor one column for it.
	sure bool
}

var blank = cell{text: " ", sure: true}

// parseRow fills a row with one line of styled text. Only colours, attributes
// and printable characters get through, so that no other escape code reaches a
// visitor even if a screen should let one in.
func parseRow(row []cell, line string) {
	var pen style
	x := 0
	for line != "" && x < len(row) {
		if line[0] == ansi.ESC {
			line = pen.skipSequence(line)
			continue
		}
		text, width, sure := firstCharacter(line)
		line = line[len(text):]
		switch {
		case width == 0:
		case x+width > len(row):
			line = ""
		case text == " " && pen.attrs&showsOnBlank == 0:
			row[x] = cell{text, style{bg: pen.bg}, true}
			x++
		default:
			row[x] = cell{text, pen, sure}
			clear(row[x+1 : x+width])
			x += width
		}
	}
	for ; x < len(row); x++ {
		row[x] = blank
	}
}

// skipSequence passes over the escape sequence that starts a line, and applies
// it if it is a style.
func (s *style) skipSequence(line string) (rest string) {
	if body, ok := strings.CutPrefix(line, "\x1b["); ok {
		end := 0
		for end < len(body) && body[end] >= '0' && body[end] <= ';' {
			end++
		}
		if end < len(body) && body[end] == 'm' {
			s.apply(codes(body[:end]))
			return body[end+1:]
		}
	}
	_, _, length, _ := ansi.DecodeSequence(line, ansi.NormalState, nil)
	return line[max(length, 1):]
}

// firstCharacter gives no width to what must not be sent.
func firstCharacter(line string) (text string, width int, sure bool) {
	first, size := utf8.DecodeRuneInString(line)
	if unicode.IsControl(first) || first == utf8.RuneError && size == 1 {
		return line[:size], 0, false
	}
	if next, _ := utf8.DecodeRuneInString(line[size:]); plain(first) && (plain(next) || size == len(line)) {
		return line[:size], 1, true
	}
	text, width = ansi.FirstGraphemeCluster(line, ansi.GraphemeWidth)
	if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
		return line[:size], 0, false
	}
	return text, min(width, 2), plain(first) && len(text) == size
}

// plain characters are one column wide and never join the one before: ASCII,
// lines, blocks and braille.
func plain(r rune) bool {
	return r < utf8.RuneSelf || r >= '─' && r <= '▟' || r >= '⠀' && r <= '⣿'
}
