package xmlrpc

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/ianaindex"

	"github.com/agon/agon/internal/text"
)

// An element is a node of an XML document.
type element struct {
	name     string
	text     []byte
	children []*element
}

// find follows a path of first children by name. It gives nil where that ends early.
func (e *element) find(path ...string) *element {
	if len(path) == 0 {
		return e
	}
	for _, child := range e.children {
		if child.name == path[0] {
			return child.find(path[1:]...)
		}
	}
	return nil
}

// maxElements is far more than any answer needs, and keeps a reply's tree small.
const maxElements = 10_000

// parseXML expands no entity but XML's own five, so a document cannot grow.
func parseXML(document []byte, nesting int) (*element, error) {
	decoder := xml.NewDecoder(bytes.NewReader(document))
	decoder.CharsetReader = recode
	open := []*element{{}}
	for elements := 0; ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return open[0], nil
		}
		if err != nil {
			return nil, err
		}
		switch parent := open[len(open)-1]; t := token.(type) {
		case xml.StartElement:
			if len(open) > nesting {
				return nil, text.Settingf("nesting limit", `it is nested deeper than the "nesting" limit of %d`, nesting)
			}
			if elements++; elements > maxElements {
				return nil, fmt.Errorf("it has over %d elements, where a bid and a flag would do", maxElements)
			}
			child := &element{name: t.Name.Local}
			parent.children, open = append(parent.children, child), append(open, child)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			parent.text = append(parent.text, t...)
		}
	}
}

func recode(charset string, input io.Reader) (io.Reader, error) {
	encoding, err := ianaindex.IANA.Encoding(charset)
	if err != nil || encoding == nil {
		return nil, errors.New("the encoding is not known; use UTF-8")
	}
	return encoding.NewDecoder().Reader(input), nil
}

// A remoteError is an XML-RPC fault: an exception in the strategy.
type remoteError string

func (e remoteError) Error() string { return string(e) }

// decodeResponse gives nil, a bool, a float64 for any number, a string, an
// []any or a map[string]any.
func decodeResponse(document []byte, nesting int) (any, error) {
	root, err := parseXML(document, nesting)
	if err != nil {
		return nil, err
	}
	if value := root.find("methodResponse", "params", "param", "value"); value != nil {
		return decodeValue(value)
	}
	value := root.find("methodResponse", "fault", "value")
	if value == nil {
		return nil, errors.New("it holds no methodResponse with a value or a fault")
	}
	fault, err := decodeValue(value)
	if err != nil {
		return nil, err
	}
	members, _ := fault.(map[string]any)
	message, _ := members["faultString"].(string)
	return nil, remoteError(message)
}

func decodeValue(value *element) (any, error) {
	if len(value.children) == 0 {
		return string(value.text), nil
	}
	typed := value.children[0]
	switch content := strings.TrimSpace(string(typed.text)); typed.name {
	case "nil":
		return nil, nil
	case "string", "base64", "dateTime.iso8601":
		return string(typed.text), nil
	case "boolean":
		if content != "0" && content != "1" {
			return nil, fmt.Errorf("the boolean %s is neither 0 nor 1", text.Quote(content))
		}
		return content == "1", nil
	case "int", "i4", "i8", "double":
		number, err := strconv.ParseFloat(content, 64)
		if errors.Is(err, strconv.ErrSyntax) {
			return nil, fmt.Errorf("the %s %s is not a number", typed.name, text.Quote(content))
		}
		return number, nil
	case "array":
		return decodeArray(typed.find("data"))
	case "struct":
		return decodeStruct(typed)
	}
	return nil, fmt.Errorf("%s is not a type of value", text.Quote(typed.name))
}

func decodeArray(data *element) (any, error) {
	if data == nil {
		return nil, errors.New("an array has no data")
	}
	items := make([]any, len(data.children))
	for i, child := range data.children {
		var err error
		if items[i], err = decodeValue(child); err != nil {
			return nil, err
		}
	}
	return items, nil
}

func decodeStruct(typed *element) (any, error) {
	members := map[string]any{}
	for _, member := range typed.children {
		name, value := member.find("name"), member.find("value")
		if name == nil || value == nil {
			return nil, errors.New("a member of a struct lacks its name or its value")
		}
		decoded, err := decodeValue(value)
		if err != nil {
			return nil, err
		}
		members[string(name.text)] = decoded
	}
	return members, nil
}
