package hex

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/agon/agon/internal/text"
)

// A Move is the action of both games: a Dodo checker's step, or, when From and
// To are the same, a Gopher stone placed there. States take a Move or a *Move.
type Move struct{ From, To Cell }

// Place gives the move that puts a stone on a cell.
func Place(cell Cell) Move { return Move{cell, cell} }

// Places reports whether the move adds a stone and does not shift one.
func (m Move) Places() bool { return m.From == m.To }

// String gives "3,0" for a placement and "-2,0>-1,0" for a step.
func (m Move) String() string {
	if m.Places() {
		return m.To.String()
	}
	return m.From.String() + ">" + m.To.String()
}

// MarshalJSON gives {"cell":[q,r]} or {"from":[q,r],"to":[q,r]}.
func (m Move) MarshalJSON() ([]byte, error) { return m.AppendJSON(make([]byte, 0, 32)), nil }

// AppendJSON is MarshalJSON into a buffer.
func (m Move) AppendJSON(b []byte) []byte {
	if m.Places() {
		b = append(b, `{"cell":`...)
	} else {
		b = append(m.From.appendJSON(append(b, `{"from":`...)), `,"to":`...)
	}
	return append(m.To.appendJSON(b), '}')
}

// UnmarshalJSON reads either form that MarshalJSON gives.
func (m *Move) UnmarshalJSON(data []byte) error {
	var fields struct{ Cell, From, To *Cell }
	err := json.Unmarshal(data, &fields)
	var notObject *json.UnmarshalTypeError
	switch {
	case errors.As(err, &notObject):
		return errors.New("a move is a JSON object")
	case err != nil:
		return err
	case fields.Cell != nil && fields.From == nil && fields.To == nil:
		*m = Place(*fields.Cell)
	case fields.Cell != nil || fields.From == nil || fields.To == nil:
		return errors.New(`a move has either "cell", or "from" and "to"`)
	case *fields.From == *fields.To:
		return errors.New(`"from" and "to" are the same cell`)
	default:
		*m = Move{*fields.From, *fields.To}
	}
	return nil
}

const cellPattern = `[\[(]?\s*([-+]?\d+)\s*,\s*([-+]?\d+)(?:\s*[\])])?`

var movePattern = regexp.MustCompile(`^` + cellPattern + `(?:\s*(?:->|>|→|:)\s*` + cellPattern + `)?(?:[\s,;]+|$)`)

// ParseMoves reads moves as String writes them, set off by spaces, commas or
// semicolons. A cell may be in brackets, and ":" or an arrow may stand for ">".
func ParseMoves(list string) ([]Move, error) {
	var moves []Move
	for rest := strings.TrimSpace(list); rest != ""; {
		found := movePattern.FindStringSubmatch(rest)
		if found == nil {
			return nil, fmt.Errorf("move %d: cannot read %s; write a stone as 3,0 and a step as -2,0>-1,0",
				len(moves)+1, text.Quote(strings.Fields(rest + " ?")[0]))
		}
		move, err := matchedMove(found[1:])
		if err != nil {
			return nil, fmt.Errorf("move %d: %w", len(moves)+1, err)
		}
		moves, rest = append(moves, move), rest[len(found[0]):]
	}
	return moves, nil
}

// matchedMove takes four numerals, of which a placement lacks the last two.
func matchedMove(numerals []string) (Move, error) {
	var numbers [4]float64
	for i, numeral := range numerals {
		// An overflow gives infinity, which cellAt refuses.
		numbers[i], _ = strconv.ParseFloat(numeral, 64)
	}
	from, err := cellAt(numbers[0], numbers[1])
	if err != nil || numerals[2] == "" {
		return Place(from), err
	}
	to, err := cellAt(numbers[2], numbers[3])
	if err == nil && from == to {
		err = errors.New("a step must lead to another cell")
	}
	return Move{from, to}, err
}
