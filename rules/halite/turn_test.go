package halite

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/agon/agon/rules"
)

// positioned gives a two-seat match on a 4 by 4 board with 100 on cell 5.
func positioned(t *testing.T, players string) *state {
	board := make([]float64, 16)
	board[5] = 100
	started, err := Game().Start(rules.Config{Names: make([]string, 2), Options: rules.Options{"size": 4, "halite": board}})
	must(t, err)
	cells, _ := json.Marshal(board)
	seen, err := decodeObservation(fmt.Appendf(nil, `{"halite":%s,"players":%s}`, cells, players))
	must(t, err)
	s := started.(*state)
	s.fleets = seen.(*Observation).Players
	for seat, fleet := range s.fleets {
		for _, yard := range fleet.Yards {
			s.sites[yard.Cell].yard = int8(seat + 1)
		}
	}
	s.openTurn()
	return s
}

func TestOneTurn(t *testing.T) {
	const forfeit = ""
	for name, c := range map[string]struct {
		before  string
		actions [2]string
		after   string
		cell5   float64
		scores  []float64
	}{
		"holding mines, and moving wraps": {
			`[[0,{},{"0-1":[5,0]}],[0,{},{"0-2":[0,0]}]]`, [2]string{`null`, `{"0-2":"NORTH","0-1":"EAST"}`},
			`[[0,{},{"0-1":[5,25]}],[0,{},{"0-2":[12,0]}]]`, 75, []float64{0, 0},
		},
		"ships that swap do not meet": {
			`[[0,{},{"0-1":[0,0]}],[0,{},{"0-2":[1,9]}]]`, [2]string{`{"0-1":"EAST"}`, `{"0-2":"WEST"}`},
			`[[0,{},{"0-1":[1,0]}],[0,{},{"0-2":[0,9]}]]`, 102, []float64{0, 0},
		},
		"the lighter ship takes the cargo, and the survivor keeps its old score": {
			`[[7,{},{"0-1":[5,3]}],[0,{},{"0-2":[6,9]}]]`, [2]string{`{}`, `{"0-2":"WEST"}`},
			`[[7,{},{"0-1":[5,37]}],[0,{},{}]]`, 75, []float64{5000, -400},
		},
		"a tie sinks all, and the cell grows": {
			`[[0,{},{"0-1":[5,3],"0-3":[4,8]}],[0,{},{"0-2":[6,3]}]]`, [2]string{`{"0-3":"EAST"}`, `{"0-2":"WEST"}`},
			`[[0,{},{}],[0,{},{}]]`, 102, []float64{-400, -400},
		},
		"a surplus cannot fund this turn's orders": {
			`[[0,{},{"0-1":[0,1200],"0-3":[5,0]}],[0,{},{"0-2":[9,0]}]]`, [2]string{`{"0-3":"CONVERT","0-1":"CONVERT"}`, `{}`},
			`[[700,{"1-1":0},{"0-3":[5,25]}],[0,{},{"0-2":[9,0]}]]`, 75, []float64{700, 0},
		},
		"yards spawn in the order of creation, not of text": {
			`[[999,{"10-1":1,"9-1":2},{}],[0,{},{"0-2":[9,0]}]]`, [2]string{`{"10-1":"SPAWN","9-1":"SPAWN"}`, `{"0-2":"SPAWN","00-2":"EAST"}`},
			`[[499,{"9-1":2,"10-1":1},{"1-1":[2,0]}],[0,{},{"0-2":[9,0]}]]`, 102, []float64{499, 0},
		},
		"a spawned ship guards its yard and banks the raider's cargo": {
			`[[500,{"0-1":1},{}],[0,{},{"0-2":[2,40],"0-3":[9,0]}]]`, [2]string{`{"0-1":"SPAWN"}`, `{"0-2":"WEST"}`},
			`[[40,{"0-1":1},{"1-1":[1,0]}],[0,{},{"0-3":[9,0]}]]`, 102, []float64{40, 0},
		},
		"a yard can be rammed as it is built": {
			`[[500,{},{"0-1":[5,0],"0-3":[0,0]}],[0,{},{"0-2":[6,40],"0-4":[9,0]}]]`, [2]string{`{"0-1":"CONVERT"}`, `{"0-2":"WEST"}`},
			`[[0,{},{"0-3":[0,0]}],[0,{},{"0-4":[9,0]}]]`, 0, []float64{0, 0},
		},
		"a failing seat's ships collide before they vanish": {
			`[[9,{"0-3":1},{"0-1":[5,0]}],[0,{},{"0-2":[6,40],"0-4":[9,0]}]]`, [2]string{forfeit, `{"0-2":"WEST"}`},
			`[[0,{},{}],[0,{},{"0-4":[9,0]}]]`, 75, []float64{math.Inf(-1), 5000},
		},
	} {
		s := positioned(t, c.before)
		for seat, written := range c.actions {
			if written == forfeit {
				s.Forfeit(seat)
				continue
			}
			action, err := decodeAction([]byte(written))
			must(t, err)
			must(t, s.Play(seat, action))
		}
		s.Advance()
		got := string(s.Observe(0, rules.NoClock).(*Observation).AppendJSON(nil))
		if !strings.Contains(got, c.after) || s.halite[5] != c.cell5 || !slices.Equal(s.Scores(), c.scores) {
			t.Errorf("%s: got %s with scores %v", name, got, s.Scores())
		}
	}
}

func TestADrawnSeedIsRecordedAndRebuildsTheMap(t *testing.T) {
	board := func(seed uint64, options rules.Options) ([]float64, rules.Options) {
		s, err := Game().Start(rules.Config{Names: make([]string, 4), Options: options, Seed: seed})
		must(t, err)
		return s.(*state).halite, s.Options()
	}
	first, options := board(1, nil)
	again, _ := board(2, options)
	other, _ := board(2, nil)
	if !slices.Equal(first, again) || slices.Equal(first, other) {
		t.Errorf("the map does not follow from randomSeed %v", options["randomSeed"])
	}
}

func TestTheSmallestBoardsStart(t *testing.T) {
	for seed := range uint32(20) { // some give no halite at all
		if board := generateBoard(2, 24000, seed); slices.Min(board) < 0 || slices.Max(board) > 6000 || math.IsNaN(board[0]) {
			t.Errorf("seed %d gives %v", seed, board)
		}
	}
	_, err := Game().Start(rules.Config{Names: make([]string, 2), Options: rules.Options{"halite": []float64{1, 2}}})
	if err == nil || !strings.Contains(err.Error(), "has 441") {
		t.Errorf("a board of the wrong size gives %v", err)
	}
}
