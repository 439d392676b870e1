package rules

import (
	"encoding/json"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// A Kind is the type of an option's value.
type Kind string

// The kinds of option, each with the Go type that Options holds for it.
const (
	Int      Kind = "integer"  // int
	Float    Kind = "number"   // float64
	Bool     Kind = "boolean"  // bool
	Text     Kind = "text"     // string
	Duration Kind = "duration" // time.Duration
	Ints     Kind = "integers" // []int
	Floats   Kind = "numbers"  // []float64
	FileKind Kind = "file"     // File
)

// An Option describes one setting of a game or one parameter of a strategy.
type Option struct {
	Name    string
	Help    string // one line, with no full stop
	Kind    Kind
	Default any // of the kind's Go type; nil leaves the option unset
	// Min and Max bound a number, each number of a list, or a duration's
	// seconds. They do not apply when both are zero.
	Min, Max float64
	// Raisable says that Max only guards against a match too big to be meant,
	// so the user may lift it.
	Raisable bool
	// Choices are the allowed values of a Text option, or the built-in names
	// that a file option takes in place of a path.
	Choices []string
	// Secret options give away hidden information, so seats are not told them.
	Secret bool
	// Hosted options may be set by a host's visitors, up to HostedMax unless that is 0.
	Hosted    bool
	HostedMax float64
}

// A File is the value of a file option. Data is nil for a built-in name.
type File struct {
	Name string
	Data []byte
}

// MarshalJSON inlines the contents, as text where they are text.
func (f File) MarshalJSON() ([]byte, error) {
	switch {
	case f.Data == nil:
		return json.Marshal(f.Name)
	case utf8.Valid(f.Data):
		return json.Marshal(map[string]string{"name": f.Name, "text": string(f.Data)})
	default:
		return json.Marshal(map[string]any{"name": f.Name, "base64": f.Data})
	}
}

// Options are values by option name. A getter gives the zero value for an
// option that is unset.
type Options map[string]any

func get[T any](o Options, name string) T {
	value, _ := o[name].(T)
	return value
}

// Has reports whether an option is set.
func (o Options) Has(name string) bool { return o[name] != nil }

// Int gives an Int option.
func (o Options) Int(name string) int { return get[int](o, name) }

// Float gives a Float option.
func (o Options) Float(name string) float64 { return get[float64](o, name) }

// Bool gives a Bool option.
func (o Options) Bool(name string) bool { return get[bool](o, name) }

// Text gives a Text option.
func (o Options) Text(name string) string { return get[string](o, name) }

// Duration gives a Duration option.
func (o Options) Duration(name string) time.Duration { return get[time.Duration](o, name) }

// Ints gives an Ints option, which the caller must not change.
func (o Options) Ints(name string) []int { return get[[]int](o, name) }

// Floats gives a Floats option, which the caller must not change.
func (o Options) Floats(name string) []float64 { return get[[]float64](o, name) }

// File gives a file option.
func (o Options) File(name string) File { return get[File](o, name) }

// WithDefaults gives a copy in which each unset option has its default.
func (o Options) WithDefaults(described []Option) Options {
	full := make(Options, len(described))
	for _, option := range described {
		if option.Default != nil {
			full[option.Name] = option.Default
		}
	}
	maps.Copy(full, o)
	return full
}

// MarshalJSON writes values in a form that Resolve reads back.
func (o Options) MarshalJSON() ([]byte, error) {
	plain := make(map[string]any, len(o))
	for name, value := range o {
		if duration, ok := value.(time.Duration); ok {
			value = duration.String()
		}
		plain[name] = value
	}
	return json.Marshal(plain)
}

// FormatValue writes an option's value as a user would type it.
func FormatValue(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case File:
		return v.Name
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case []int, []float64:
		return strings.ReplaceAll(fmt.Sprint(v), " ", ", ")
	default:
		return fmt.Sprint(v)
	}
}
