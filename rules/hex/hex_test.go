package hex_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/agon/agon/rules/hex"
)

func cell(q, r int8) hex.Cell { return hex.Cell{Q: q, R: r} }

func TestCellsAreTheSortedHexagon(t *testing.T) {
	for size := 2; size <= hex.MaxSize; size++ {
		cells := hex.Cells(size)
		off := slices.ContainsFunc(cells, func(c hex.Cell) bool { return !c.On(size) })
		if off || !slices.IsSortedFunc(cells, hex.Cell.Compare) || len(slices.Compact(cells)) != 3*size*(size-1)+1 {
			t.Errorf("size %d has cells %v", size, cells)
		}
	}
	if !cell(1, 1).On(2) || cell(1, -1).On(2) || cell(-128, 127).On(hex.MaxSize) {
		t.Error("the board must hold [1,1] and not [1,-1]")
	}
}

func TestParseMoves(t *testing.T) {
	for written, want := range map[string]string{
		"":                         "[]",
		" 3,0\t-2,1\r\n":           "[3,0 -2,1]",
		"[3, 0], (1,2); 0,+1":      "[3,0 1,2 0,1]",
		"-2,0>-1,0 0,0:1,1":        "[-2,0>-1,0 0,0>1,1]",
		"(0, 0) -> (1,1), 0,0→0,1": "[0,0>1,1 0,0>0,1]",
		"0,0->-1,-1":               "[0,0>-1,-1]",
		"3,0 e4":                   `move 2: cannot read "e4"`,
		"3,0,":                     "[3,0]",
		"1.5,0":                    "move 1: cannot read",
		"300,0":                    "move 1: cell [300,0] is off the board",
		"1,1>1,1":                  "move 1: a step must lead to another cell",
	} {
		moves, err := hex.ParseMoves(written)
		got := fmt.Sprint(moves)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q gave %s, want %s", written, got, want)
		}
	}
}

func TestMoveJSON(t *testing.T) {
	for written, want := range map[string]string{
		`{"cell":[1.0,-2],"note":1}`:  `{"cell":[1,-2]}`,
		`{"to":[1,1],"from":[0,0]}`:   `{"from":[0,0],"to":[1,1]}`,
		`{"cell":[256,0]}`:            "off the board",
		`{"cell":[0,null]}`:           "two whole numbers",
		`{"cell":[0,0,0]}`:            "two whole numbers",
		`{"cell":[0.5,0]}`:            "two whole numbers",
		`{"from":[0,0]}`:              `either "cell"`,
		`{"from":[0,0],"to":[0,0]}`:   "the same cell",
		`{"cell":[0,0],"from":[0,0]}`: `either "cell"`,
		`[0,0]`:                       "a JSON object",
		`null`:                        `either "cell"`,
	} {
		var move hex.Move
		err := move.UnmarshalJSON([]byte(written))
		got := string(move.AppendJSON(nil))
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gave %s, want %s", written, got, want)
		}
	}
}

func TestPositionsThatFitNoBoardAreRefused(t *testing.T) {
	for written, want := range map[string]string{
		`{"size":17}`:                             "size is 17",
		`{"size":3,"to_move":2}`:                  "to_move is 2",
		`{"size":3,"winner":2}`:                   "winner is 2",
		`{"size":3,"red":[[3,0]]}`:                "cell [3,0] is off",
		`{"size":3,"legal":[{"cell":[2,-1]}]}`:    "cell [2,-1] is off",
		`{"size":3,"red":[[0,0]],"blue":[[0,0]]}`: "two stones",
	} {
		if err := json.Unmarshal([]byte(written), new(hex.Position)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", written, err, want)
		}
	}
}

func FuzzParseMoves(f *testing.F) {
	f.Add("3,0 (-2, 0)->[-1,0];")
	f.Fuzz(func(t *testing.T, written string) {
		moves, err := hex.ParseMoves(written)
		if err != nil {
			return
		}
		again, err := hex.ParseMoves(strings.Trim(fmt.Sprint(moves), "[]"))
		if err != nil || !slices.Equal(again, moves) {
			t.Errorf("%v was read back as %v, %v", moves, again, err)
		}
	})
}

func FuzzPosition(f *testing.F) {
	f.Add([]byte(`{"size":6,"to_move":1,"red":[[0,0]],"blue":[],"legal":[{"cell":[-1,-1]}],"last":{"from":[0,1],"to":[0,0]}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second hex.Position
		if first.UnmarshalJSON(data) != nil {
			return
		}
		encoded, _ := first.MarshalJSON()
		err := second.UnmarshalJSON(encoded)
		if again, _ := second.MarshalJSON(); err != nil || string(again) != string(encoded) {
			t.Errorf("%s was read back as %s, %v", encoded, again, err)
		}
	})
}
