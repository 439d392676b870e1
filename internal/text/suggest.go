package text

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Find gives the known spelling of word, ignoring case.
func Find(known []string, word string) (string, bool) {
	for _, candidate := range known {
		if strings.EqualFold(candidate, word) {
			return candidate, true
		}
	}
	return "", false
}

// Unknown is the error for a word that is none of the known ones. It names the
// nearest spelling, and lists them all when that is not near.
func Unknown(what, word string, known []string) error {
	if len(known) == 0 {
		return fmt.Errorf("unknown %s %s: none is defined", what, Quote(word))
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
		return fmt.Errorf("unknown %s %s; did you mean %s?", what, Quote(word), Quote(nearest))
	}
	return fmt.Errorf("unknown %s %s; choose from %s", what, Quote(word), Shorten(Line(strings.Join(known, ", ")), 400))
}
