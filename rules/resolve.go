package rules

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/agon/agon/internal/text"
)

// maxWhole is the largest integer that every JSON reader keeps exactly.
const maxWhole = 1 << 53

// A Resolver turns values as users, YAML or JSON give them into checked
// Options. The zero value refuses paths and keeps every bound.
type Resolver struct {
	// ReadFile loads the path given for a file option.
	ReadFile func(path string) ([]byte, error)
	// Raised lifts the bounds that are marked Raisable.
	Raised bool
}

// Resolve checks the given values against their descriptions and fills in
// defaults. Names ignore case. Options that are already resolved pass unchanged.
func (r Resolver) Resolve(described []Option, given map[string]any) (Options, error) {
	resolved := make(Options, len(given))
	for _, name := range slices.Sorted(maps.Keys(given)) {
		at := slices.IndexFunc(described, func(o Option) bool { return text.SameName(o.Name, name) })
		if at < 0 {
			return nil, unknownOption(described, name)
		}
		option := described[at]
		if resolved.Has(option.Name) {
			return nil, fmt.Errorf("option %s is given twice; keep one", option.Name)
		}
		if given[name] == nil && option.Default == nil {
			continue
		}
		value, err := r.convert(option, given[name])
		if err != nil {
			return nil, fmt.Errorf("option %s: %w", option.Name, err)
		}
		resolved[option.Name] = value
	}
	return resolved.WithDefaults(described), nil
}

func unknownOption(described []Option, name string) error {
	if len(described) == 0 {
		return fmt.Errorf("unknown option %s: there are none to set", text.Quote(name))
	}
	names := make([]string, len(described))
	for i, option := range described {
		names[i] = option.Name
	}
	return text.Unknown("option", name, names)
}

func (r Resolver) convert(option Option, value any) (any, error) {
	switch option.Kind {
	case Int:
		return r.integer(option, value)
	case Float:
		return r.number(option, value)
	case Ints:
		return list(value, func(item any) (int, error) { return r.integer(option, item) })
	case Floats:
		return list(value, func(item any) (float64, error) { return r.number(option, item) })
	case Bool:
		return boolean(value)
	case Duration:
		return r.duration(option, value)
	case FileKind:
		return r.file(option, value)
	default:
		return choice(option, value)
	}
}

func wrong(value any, want string) error {
	if value == nil {
		return fmt.Errorf("has no value; give %s", want)
	}
	return fmt.Errorf("%s is not %s", text.Quote(fmt.Sprint(value)), want)
}

func (r Resolver) number(option Option, value any) (float64, error) {
	n, err := strconv.ParseFloat(strings.TrimSpace(fmt.Sprint(value)), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return 0, wrong(value, "a number")
	}
	return n, r.bound(option, n, "")
}

func (r Resolver) integer(option Option, value any) (int, error) {
	n, err := r.number(Option{}, value)
	if err != nil || n != math.Trunc(n) {
		return 0, wrong(value, "a whole number")
	}
	if err := r.bound(option, n, ""); err != nil {
		return 0, err
	}
	if math.Abs(n) > maxWhole {
		return 0, fmt.Errorf("%g is too large", n)
	}
	return int(n), nil
}

func (r Resolver) duration(option Option, value any) (time.Duration, error) {
	d, err := time.ParseDuration(strings.TrimSpace(fmt.Sprint(value)))
	if err != nil || d < 0 {
		return 0, wrong(value, "a duration such as 100ms or 2s")
	}
	return d, r.bound(option, d.Seconds(), "s")
}

func (r Resolver) bound(option Option, n float64, unit string) error {
	show := func(x float64) string {
		if math.Abs(x) > maxWhole {
			return fmt.Sprint(x) + unit
		}
		return FormatValue(x) + unit
	}
	switch {
	case option.Min == 0 && option.Max == 0:
		return nil
	case n < option.Min:
		return fmt.Errorf("%s is too small; the least is %s", show(n), show(option.Min))
	case n <= option.Max || option.Raisable && r.Raised:
		return nil
	case option.Raisable:
		return text.Settingf("options limit", "%s is over the limit of %s", show(n), show(option.Max))
	default:
		return fmt.Errorf("%s is too large; the most is %s", show(n), show(option.Max))
	}
}

func list[T any](value any, convert func(any) (T, error)) ([]T, error) {
	items := reflect.ValueOf(value)
	if items.Kind() != reflect.Slice {
		return nil, wrong(value, "a list such as [1, 2]")
	}
	converted := make([]T, items.Len())
	for i := range converted {
		var err error
		if converted[i], err = convert(items.Index(i).Interface()); err != nil {
			return nil, fmt.Errorf("item %d: %w", i+1, err)
		}
	}
	return converted, nil
}

func boolean(value any) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(fmt.Sprint(value))) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, wrong(value, "true or false")
}

func choice(option Option, value any) (string, error) {
	if kind := reflect.ValueOf(value).Kind(); value == nil || kind == reflect.Slice || kind == reflect.Map {
		return "", wrong(value, "a word")
	}
	word := fmt.Sprint(value)
	if option.Choices == nil {
		return word, nil
	}
	if known, ok := text.Find(option.Choices, word); ok {
		return known, nil
	}
	return "", text.Unknown("value", word, option.Choices)
}

func (r Resolver) file(option Option, value any) (File, error) {
	switch v := value.(type) {
	case File:
		return v, nil
	case map[string]any:
		return inlineFile(v)
	}
	path, err := choice(Option{}, value)
	if err != nil {
		return File{}, wrong(value, "a file name")
	}
	if known, ok := text.Find(option.Choices, path); ok {
		return File{Name: known}, nil
	}
	err = fmt.Errorf("%s is a path, and files cannot be read here", text.Quote(path))
	if r.ReadFile != nil {
		var data []byte
		if data, err = r.ReadFile(path); err == nil {
			return File{Name: text.Line(filepath.Base(path)), Data: append([]byte{}, data...)}, nil
		}
	}
	if option.Choices != nil {
		err = fmt.Errorf("%w (built in: %s)", err, strings.Join(option.Choices, ", "))
	}
	return File{}, err
}

func inlineFile(fields map[string]any) (File, error) {
	name, _ := fields["name"].(string)
	if content, ok := fields["text"].(string); ok {
		return File{Name: text.Line(name), Data: append([]byte{}, content...)}, nil
	}
	if encoded, ok := fields["base64"].(string); ok {
		if data, err := base64.StdEncoding.DecodeString(encoded); err == nil {
			return File{Name: text.Line(name), Data: data}, nil
		}
	}
	return File{}, errors.New(`an inlined file needs "text" or "base64"`)
}
