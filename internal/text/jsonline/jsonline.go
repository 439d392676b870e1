// Package jsonline writes and checks the single lines of JSON that records and
// protocols are made of.
package jsonline

import (
	"encoding/json"

	"github.com/agon/agon/internal/text"
)

// An Appender writes its own compact JSON, which is faster than reflection.
type Appender interface {
	AppendJSON(dst []byte) []byte
}

// Append appends the JSON of a value, on one line.
func Append(dst []byte, value any) ([]byte, error) {
	if appender, ok := value.(Appender); ok {
		return appender.AppendJSON(dst), nil
	}
	encoded, err := json.Marshal(value)
	return append(dst, encoded...), err
}

// CheckNesting refuses JSON that is nested deeper than the limit.
func CheckNesting(line []byte, limit int) error {
	depth, quoted := 0, false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			if depth++; depth > limit {
				return text.Settingf("nesting limit", `a line is nested deeper than the "nesting" limit of %d`, limit)
			}
		case c == '}' || c == ']':
			depth--
		}
	}
	return nil
}
