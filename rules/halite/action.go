package halite

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/internal/codec"
)

// A Command gives one unit an order.
type Command struct {
	Unit  ID
	Order Order
}

// An Action is a seat's commands for one turn. Units that are left out hold.
// Commands that cannot be carried out are ignored, and of two for one unit the
// later counts.
type Action []Command

// AppendJSON appends the action as {"0-1":"NORTH"}.
func (a Action) AppendJSON(dst []byte) []byte {
	dst = append(dst, '{')
	for _, command := range a {
		if command.Order != Hold {
			dst = append(command.Unit.appendTo(append(dst, '"')), `":"`...)
			dst = append(append(dst, command.Order.String()...), `",`...)
		}
	}
	return codec.Close(dst, '}')
}

// MarshalJSON writes what AppendJSON does.
func (a Action) MarshalJSON() ([]byte, error) { return a.AppendJSON(nil), nil }

// decodeAction follows Kaggle: anything but an object is an empty action, and
// one bad word spoils an object even where its key names no unit.
func decodeAction(data []byte) (rules.Action, error) {
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) && json.Valid(data) {
		return Action{}, nil
	}
	var words map[string]json.RawMessage
	if err := json.Unmarshal(data, &words); err != nil {
		return nil, errors.New(`the action is not JSON; write it as {"0-1":"NORTH"}`)
	}
	action := make(Action, 0, len(words))
	for key, word := range words {
		order := parseOrder(word)
		if order == Hold {
			return nil, badOrder(words)
		}
		if id, ok := parseID(key); ok {
			action = append(action, Command{id, order})
		}
	}
	slices.SortFunc(action, func(a, b Command) int { return cmp.Compare(a.Unit, b.Unit) })
	return action, nil
}

// parseOrder reads a JSON value, and gives Hold unless it is an order's word.
func parseOrder(value []byte) Order {
	if value[0] != '"' {
		return Hold
	}
	word := value[1 : len(value)-1]
	if bytes.IndexByte(word, '\\') >= 0 {
		var unescaped string
		_ = json.Unmarshal(value, &unescaped) // it was checked with its object
		word = []byte(unescaped)
	}
	for order := North; order <= Spawn; order++ {
		if string(word) == orderWords[order] {
			return order
		}
	}
	return Hold
}

// badOrder names the first bad entry, so that the reason does not vary by run.
func badOrder(words map[string]json.RawMessage) error {
	keys := slices.Sorted(maps.Keys(words))
	key := keys[slices.IndexFunc(keys, func(key string) bool { return parseOrder(words[key]) == Hold })]
	return fmt.Errorf("the order for %s is %s; write NORTH, SOUTH, EAST, WEST, CONVERT or SPAWN, and leave out a unit that holds",
		text.Quote(key), codec.Excerpt(words[key]))
}
