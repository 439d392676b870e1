package lineup

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/spf13/viper"
	"go.yaml.in/yaml/v3"

	"github.com/agon/agon/internal/text"
)

// A codec is the one decoder that a Viper is given. Viper's own would fold the
// case of variable names, and does not know poker's formats.
type codec func(content string) (map[string]any, error)

func (c codec) Decoder(string) (viper.Decoder, error) { return c, nil }

func (c codec) Decode(data []byte, into map[string]any) error {
	document, err := c(string(data))
	if err != nil {
		return err
	}
	maps.Copy(into, document)
	return guardCase(into)
}

// decode gives the file's keys and values, with keys in lower case.
func decode(format, content string) (map[string]any, error) {
	decoder := map[string]codec{"yaml": decodeYAML, "toml": decodeTOML, "json": decodeJSON, "ini": decodeINI, "py": decodePython}[format]
	reader := viper.NewWithOptions(viper.WithDecoderRegistry(decoder), viper.KeyDelimiter("\x00"))
	reader.SetConfigType("yaml") // any type that Viper knows leads to the decoder
	if err := reader.ReadConfig(strings.NewReader(content)); err != nil {
		if parsing, ok := errors.AsType[viper.ConfigParseError](err); ok {
			err = parsing.Unwrap()
		}
		return nil, errors.New(text.Shorten(text.Line(err.Error()), 400))
	}
	return reader.AllSettings(), nil
}

// guardCase keeps what folding keys would lose: it turns each env map into a
// list, and refuses keys that differ only in case.
func guardCase(value any) error {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			if err := guardCase(item); err != nil {
				return err
			}
		}
	case map[string]any:
		seen := map[string]bool{}
		for _, key := range slices.Sorted(maps.Keys(v)) {
			if seen[strings.ToLower(key)] {
				return fmt.Errorf("the key %s is given twice in one entry; keep one", text.Quote(key))
			}
			seen[strings.ToLower(key)] = true
			if variables, isMap := v[key].(map[string]any); isMap && strings.EqualFold(key, "env") {
				v[key] = assignments(variables)
			} else if err := guardCase(v[key]); err != nil {
				return err
			}
		}
	}
	return nil
}

func assignments(variables map[string]any) []any {
	var list []any
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		value, _ := scalar(variables[name])
		list = append(list, name+"="+value)
	}
	return list
}

func decodeYAML(content string) (map[string]any, error) {
	decoder := yaml.NewDecoder(strings.NewReader(content))
	var root, second yaml.Node
	if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
		return nil, nil
	} else if err != nil {
		return nil, explainYAML(err, content)
	}
	if err := decoder.Decode(&second); err == nil && second.Content[0].Tag != "!!null" {
		return nil, fmt.Errorf("line %d: a second document begins; keep to one", second.Line)
	} else if err != nil && !errors.Is(err, io.EOF) {
		return nil, explainYAML(err, content)
	}
	if top := root.Content[0]; top.Kind != yaml.MappingNode && top.Tag != "!!null" {
		return nil, fmt.Errorf("line %d: the file must be made of keys, such as players and lineups", top.Line)
	}
	keepAsWritten(&root)
	var document map[string]any
	if err := root.Decode(&document); err != nil {
		return nil, explainYAML(err, content)
	}
	return document, nil
}

// keepAsWritten stops YAML from reading the name 007 as 7, or 1.10 as 1.1.
// Options are converted from text later, by their own kind.
func keepAsWritten(node *yaml.Node) {
	if node.Kind == yaml.ScalarNode && slices.Contains([]string{"!!int", "!!float", "!!bool", "!!timestamp"}, node.Tag) {
		node.Tag = "!!str"
	}
	for _, child := range node.Content {
		keepAsWritten(child)
	}
}

func explainYAML(err error, content string) error {
	message := strings.TrimPrefix(strings.TrimPrefix(err.Error(), "yaml: "), "unmarshal errors:\n  ")
	if strings.HasPrefix(message, "found ") { // the library leaves out the number of the first line
		message = "line 1: " + message
	}
	if strings.Contains(content, "\n\t") {
		message += "; indent with spaces, as YAML takes no tabs"
	}
	return errors.New(message)
}

func decodeTOML(content string) (map[string]any, error) {
	var document map[string]any
	err := toml.Unmarshal([]byte(content), &document)
	if decoding, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := decoding.Position()
		err = fmt.Errorf("line %d: %s", line, strings.TrimPrefix(err.Error(), "toml: "))
	}
	return document, err
}

func decodeJSON(content string) (map[string]any, error) {
	var document map[string]any
	err := json.Unmarshal([]byte(content), &document)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("line %d: %w", 1+strings.Count(content[:syntax.Offset], "\n"), err)
	} else if err != nil {
		err = errors.New(`the file must be one object, with keys such as "players" and "lineups"`)
	}
	return document, err
}
