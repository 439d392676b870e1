package life

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/internal/codec"
)

// An Action places cells. The zero value passes.
type Action struct {
	// Cells are [x, y] in the seat's patch, within which they wrap.
	Cells [][2]int `json:"cells,omitempty"`
	// Wait passes that many more iterations without being asked.
	Wait int `json:"wait,omitempty"`
}

// String sums the action up, for a replay.
func (a Action) String() string {
	summary := "passes"
	if len(a.Cells) == 1 {
		summary = fmt.Sprintf("places [%d,%d]", a.Cells[0][0], a.Cells[0][1])
	} else if len(a.Cells) > 1 {
		summary = fmt.Sprintf("places %d cells from [%d,%d]", len(a.Cells), a.Cells[0][0], a.Cells[0][1])
	}
	if a.Wait > 0 {
		summary += fmt.Sprintf(", waits %d", a.Wait)
	}
	return summary
}

// AppendJSON appends what json.Marshal gives.
func (a Action) AppendJSON(dst []byte) []byte {
	dst = append(dst, '{')
	if len(a.Cells) > 0 {
		dst = append(dst, `"cells":[`...)
		for _, cell := range a.Cells {
			dst = append(appendInts(dst, cell[:]), ',')
		}
		dst = append(codec.Close(dst, ']'), ',')
	}
	if a.Wait != 0 {
		dst = codec.AppendInt(append(dst, `"wait":`...), a.Wait)
	}
	return codec.Close(dst, '}')
}

func appendInts(dst []byte, numbers []int) []byte {
	dst = append(dst, '[')
	for _, n := range numbers {
		dst = append(codec.AppendInt(dst, n), ',')
	}
	return codec.Close(dst, ']')
}

var errShape = errors.New(`an action is {"cells":[[x,y],...]}, or {} to pass`)

func decodeAction(data []byte) (rules.Action, error) {
	data = bytes.TrimSpace(data)
	if string(data) == "{}" {
		return Action{}, nil
	}
	var fields struct {
		Cells [][]json.RawMessage
		Wait  json.RawMessage
	}
	if !bytes.HasPrefix(data, []byte("{")) || json.Unmarshal(data, &fields) != nil {
		return nil, errShape
	}
	var (
		action Action
		err    error
	)
	for i, pair := range fields.Cells {
		cell, err := decodeCell(pair)
		if err != nil {
			return nil, fmt.Errorf("entry %d of cells: %w", i+1, err)
		}
		action.Cells = append(action.Cells, cell)
	}
	if fields.Wait != nil && string(fields.Wait) != "null" {
		if action.Wait, err = wholeNumber(fields.Wait); err != nil {
			return nil, fmt.Errorf("wait: %w", err)
		}
	}
	return action, nil
}

func decodeCell(pair []json.RawMessage) (cell [2]int, err error) {
	if len(pair) != len(cell) {
		return cell, fmt.Errorf("a cell is two numbers, [x,y], not %d", len(pair))
	}
	for axis, number := range pair {
		if cell[axis], err = wholeNumber(number); err != nil {
			break
		}
	}
	return cell, err
}

// wholeNumber also takes 3.0, which is how some languages write every number.
func wholeNumber(raw json.RawMessage) (int, error) {
	if n, err := strconv.Atoi(string(raw)); err == nil {
		return n, nil
	}
	n, err := strconv.ParseFloat(string(raw), 64)
	if err != nil || n != math.Trunc(n) {
		return 0, fmt.Errorf("%s is not a whole number", codec.Excerpt(raw))
	}
	if math.Abs(n) > 1<<53 {
		return 0, fmt.Errorf("%g is too large", n)
	}
	return int(n), nil
}
