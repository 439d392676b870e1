package text

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold gives the form in which all names are compared: without letter case, and with
// the many ways to write one letter made the same. The store holds folded names.
func Fold(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(name) // the same, and every match folds its seats' names
	}
	return cases.Fold().String(norm.NFKC.String(name))
}

// SameName reports whether two spellings give one name.
func SameName(a, b string) bool { return a == b || Fold(a) == Fold(b) }

// Find gives the known spelling of a name.
func Find(known []string, name string) (string, bool) {
	if at := slices.IndexFunc(known, func(candidate string) bool { return SameName(candidate, name) }); at >= 0 {
		return known[at], true
	}
	return "", false
}
