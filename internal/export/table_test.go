package export

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/agon/agon/internal/games"
	"github.com/agon/agon/internal/testing/agontest"
	"github.com/agon/agon/rules"
)

func rowsOf(data []byte) (rows []map[string]string) {
	lines := must(csv.NewReader(bytes.NewReader(data)).ReadAll())
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, column := range lines[0] {
			row[column] = line[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func TestARowForEachSeatAndTurn(t *testing.T) {
	for _, game := range games.Catalog().Names() {
		m := play(t, randomMatch(game, 0, short(game)))
		rows, seats := rowsOf(written(t, m, "csv")), len(m.Header.Seats)
		if len(rows) != (m.Turns+1)*seats {
			t.Fatalf("%s: %d rows for %d turns of %d seats", game, len(rows), m.Turns, seats)
		}
		for _, d := range m.Decisions {
			row := rows[d.Turn*seats+d.Seat]
			if row["acted"] != "true" || row["action"] != string(actionJSON(d)) || row["turn"] != fmt.Sprint(d.Turn) {
				t.Fatalf("%s: the row of %+v is %v", game, d, row)
			}
			for _, fact := range d.Private {
				if row[fact.Name] != fmt.Sprint(fact.Value) {
					t.Fatalf("%s: the seat decided on %+v, but its row is %v", game, fact, row)
				}
			}
		}
		if idle := slices.DeleteFunc(slices.Clone(rows), func(row map[string]string) bool { return row["acted"] == "true" }); len(rows)-len(idle) != len(m.Decisions) {
			t.Errorf("%s: %d rows have acted, for %d decisions", game, len(rows)-len(idle), len(m.Decisions))
		}
		for seat, row := range rows[m.Turns*seats:] {
			if result := m.Result.Seats[seat]; row["score"] != result.Score.String() || row["rank"] != fmt.Sprint(result.Rank) {
				t.Errorf("%s: the last row of %+v is %v", game, result, row)
			}
		}
	}
}

func TestTextIsNeverAFormula(t *testing.T) {
	for cell, want := range map[any]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", " \t=1": "' \t=1", "＝1": "'＝1", `"=1`: `'"=1`,
		"a;=1": "a;'=1", "a\n=1": "a\n'=1", "a=1, b-2": "a=1, b-2", -1.5: "-1.5", -3: "-3",
	} {
		var out bytes.Buffer
		rows := newCSV(&out, []string{"cell"})
		if rows.add(cell) != nil || rows.flush() != nil || rowsOf(out.Bytes())[0]["cell"] != want {
			t.Errorf("%q is written as %q, want %q", cell, &out, want)
		}
	}
}

func TestPandasReadsBothTablesAlike(t *testing.T) {
	python := agontest.Python(t, "pandas")
	config := randomMatch("poker", 3, short("poker"))
	config.Seats[1].Name = `=Zoë, "Z"`
	config.Seats[1].Player = &meddler{Player: config.Seats[1].Player, meddle: func(_ int, action rules.Action, log func(string)) rules.Action {
		log("one")
		log("two")
		return action
	}}
	m := play(t, config)
	const script = `
import sys, pandas
csv, jsonl = pandas.read_csv(sys.argv[1]), pandas.read_json(sys.argv[2], lines=True)
assert list(csv.columns) == list(jsonl.columns)
same = ["turn", "seat", "score", "bankroll", "tech", "acted", "time_ms", "out"]
pandas.testing.assert_frame_equal(csv[same], jsonl[same], check_dtype=False)
print(csv.acted.dtype, csv.tech.dtype, ascii([csv.name[1], jsonl.name[1], csv.log[1], "bid" in jsonl.action[0]]))
`
	output := agontest.Run(t, exec.Command(python, "-c", script, saved(t, m, "csv"), saved(t, m, "jsonl")))
	if want := `bool int64 ['\'=Zo\xeb, "Z"', '=Zo\xeb, "Z"', 'one\ntwo', True]`; strings.TrimSpace(output.Stdout) != want {
		t.Errorf("got %s%s, want %s", output.Stdout, output.Stderr, want)
	}
}
