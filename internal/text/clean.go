// Package text handles text that comes from outside: it decodes files as
// people save them, removes what could act on a terminal, and suggests spellings.
package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"
)

// NameLength is the default limit on a name, in characters.
const NameLength = 32

// Line makes s one line of printable text. Escape sequences, control codes and
// direction overrides go, and other white space becomes a space.
func Line(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsPrint(r):
			return -1
		}
		return r
	}, ansi.Strip(strings.ToValidUTF8(s, "\uFFFD")))
}

// Name makes s a display name of the default length. It may come out empty.
func Name(s string) string { return NameUpTo(s, NameLength) }

// NameUpTo makes s a display name of at most limit characters.
func NameUpTo(s string, limit int) string {
	return strings.TrimSpace(prefix(strings.Join(strings.Fields(norm.NFC.String(Line(s))), " "), limit))
}

// Shorten cuts s to at most limit characters and marks the cut.
func Shorten(s string, limit int) string {
	if len(prefix(s, limit)) == len(s) {
		return s
	}
	return prefix(s, max(limit-1, 0)) + "…"
}

// Quote shows outside text in a message: short, escaped and in quotes.
func Quote(s string) string { return strconv.Quote(Shorten(s, 80)) }

func prefix(s string, runes int) string {
	for at := range s {
		if runes == 0 {
			return s[:at]
		}
		runes--
	}
	return s
}

// Escaped keeps s on one line and off a terminal's controls by writing those as
// \u escapes, so that JSON still means what it did.
func Escaped(s string) string {
	if !strings.ContainsFunc(s, unicode.IsControl) {
		return s
	}
	var escaped strings.Builder
	for _, r := range s {
		if unicode.IsControl(r) && r != '\t' {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
