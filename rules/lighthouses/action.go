package lighthouses

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/internal/codec"
)

// A Command is the kind of an action.
type Command string

// The commands.
const (
	Pass    Command = "pass"
	Move    Command = "move"
	Attack  Command = "attack"
	Connect Command = "connect"
)

// An Action is a command with its one argument.
type Action struct {
	Command     Command
	Step        Point // of Move; each coordinate is -1, 0 or 1
	Energy      int   // of Attack; cut down to what the player has
	Destination Point // of Connect
}

// AppendJSON appends the action as a bot would write it.
func (a Action) AppendJSON(dst []byte) []byte {
	switch a.Command {
	case Pass:
		dst = append(dst, `{"command":"pass"`...)
	case Move:
		dst = codec.AppendInt(append(dst, `{"command":"move","x":`...), a.Step.X)
		dst = codec.AppendInt(append(dst, `,"y":`...), a.Step.Y)
	case Attack:
		dst = codec.AppendInt(append(dst, `{"command":"attack","energy":`...), a.Energy)
	case Connect:
		dst = a.Destination.AppendJSON(append(dst, `{"command":"connect","destination":`...))
	default:
		name, _ := json.Marshal(a.Command) // a string always encodes
		dst = append(append(dst, `{"command":`...), name...)
	}
	return append(dst, '}')
}

// MarshalJSON is AppendJSON.
func (a Action) MarshalJSON() ([]byte, error) { return a.AppendJSON(nil), nil }

// decodeAction goes through a map because a struct would match keys in any case.
func decodeAction(data []byte) (rules.Action, error) {
	var (
		fields map[string]json.RawMessage
		action Action
	)
	if json.Unmarshal(data, &fields) != nil || json.Unmarshal(fields["command"], &action.Command) != nil {
		return nil, errors.New(`an action is an object that names a command, such as {"command":"pass"}`)
	}
	var err error
	switch action.Command {
	case Pass:
	case Move:
		if action.Step.X, err = integer("x", fields["x"]); err == nil {
			action.Step.Y, err = integer("y", fields["y"])
		}
	case Attack:
		action.Energy, err = integer("energy", fields["energy"])
	case Connect:
		action.Destination, err = destination(fields["destination"])
	default:
		err = unknownCommand(action.Command)
	}
	if err != nil {
		return nil, err
	}
	return action, nil
}

func unknownCommand(command Command) error {
	return text.Unknown("command", string(command), []string{string(Pass), string(Move), string(Attack), string(Connect)})
}

// integer cuts one that is too large down to the largest, which has the same effect.
func integer(name string, written json.RawMessage) (int, error) {
	if written == nil {
		return 0, fmt.Errorf("the command needs %q, an integer", name)
	}
	for i, c := range written {
		if (c < '0' || c > '9') && (i > 0 || c != '-') {
			return 0, fmt.Errorf("%q must be written as an integer, not %s", name, codec.Excerpt(written))
		}
	}
	n, _ := strconv.Atoi(string(written))
	return n, nil
}

func destination(written json.RawMessage) (p Point, err error) {
	var pair []json.RawMessage
	if json.Unmarshal(written, &pair) != nil || len(pair) != 2 {
		return p, errors.New(`connect needs "destination", two integers such as [3,5]`)
	}
	if p.X, err = integer("destination", pair[0]); err == nil {
		p.Y, err = integer("destination", pair[1])
	}
	return p, err
}
