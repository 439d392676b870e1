// Package codec holds what the games share in reading and writing JSON.
package codec

import (
	"strconv"

	"github.com/agon/agon/internal/text"
)

// Excerpt makes a bot's JSON safe and short enough to quote in a refusal.
func Excerpt(written []byte) string { return text.Shorten(text.Line(string(written)), 40) }

// AppendInt appends a number.
func AppendInt(dst []byte, n int) []byte { return strconv.AppendInt(dst, int64(n), 10) }

// Close ends a list or object whose every item was followed by a comma.
func Close(dst []byte, bracket byte) []byte {
	if dst[len(dst)-1] == ',' {
		dst = dst[:len(dst)-1]
	}
	return append(dst, bracket)
}
