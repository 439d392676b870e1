package text

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Unknown is the error for a word that is none of the known ones. It names the
// nearest spelling, and lists them all when that is not near.
func Unknown(what, word string, known []string) error {
	if len(known) == 0 {
		return unknownf("unknown %s %s: none is defined", what, Quote(word))
	}
	typed := strings.ToLower(prefix(word, 64))
	nearest, least := "", 0
	for i, candidate := range known {
		lower := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(typed, lower)
		// People seldom get the first letter wrong.
		if i == 0 || distance < least || distance == least && prefix(lower, 1) == prefix(typed, 1) {
			nearest, least = candidate, distance
		}
	}
	if length := utf8.RuneCountInString(nearest); least <= min(max(2, length/3), length/2) {
		return unknownf("unknown %s %s; did you mean %s?", what, Quote(word), Quote(nearest))
	}
	return unknownf("unknown %s %s; choose from %s", what, Quote(word), Shorten(Line(strings.Join(known, ", ")), 400))
}

// An UnknownError is what Unknown gives.
type UnknownError struct{ error }

func unknownf(format string, args ...any) error { return UnknownError{fmt.Errorf(format, args...)} }
