package export

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/agon/agon/internal/text/jsonline"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/rules"
)

func writeCSV(ctx context.Context, out io.Writer, m Subject) error {
	return m.writeTurns(ctx, newCSV(out, m.columns()))
}

func writeJSONL(ctx context.Context, out io.Writer, m Subject) error {
	return m.writeTurns(ctx, newJSONL(out, m.columns()))
}

func (m Subject) columns() []string {
	before := []string{"game", "seed", "turn", "seat", "name", "score", "rank"}
	after := []string{"acted", "action", "time_ms", "fault", "reason", "out", "log"}
	var facts []string
	for _, fact := range m.At(0).Facts(0, nil) {
		if slices.Contains(before, fact.Name) || slices.Contains(after, fact.Name) {
			fact.Name = "fact_" + fact.Name
		}
		facts = append(facts, fact.Name)
	}
	return slices.Concat(before, facts, after)
}

// writeTurns writes what each seat had as a turn began, and what it then did.
func (m Subject) writeTurns(ctx context.Context, rows table) error {
	var (
		cells []any
		facts []rules.Fact
	)
	isOut := make([]bool, len(m.Header.Seats))
	err := m.walk(ctx, func(turn int, state rules.State) error {
		decisions, ranks := m.In(turn), m.Ranks(state, turn)
		for seat, score := range state.Scores() {
			cells = append(cells[:0], m.Game.Name, m.Header.Seed, turn, seat, m.Header.Seats[seat].Name, number(score), ranks[seat])
			facts = state.Facts(seat, facts[:0])
			for _, fact := range facts {
				cells = append(cells, number(fact.Value))
			}
			if len(decisions) > 0 && decisions[0].Seat == seat {
				d := decisions[0]
				decisions, isOut[seat] = decisions[1:], d.Out
				cells = append(cells, !d.Left, actionCell(d), milliseconds(d), optional(string(d.Fault)), optional(d.Reason), d.Out, optional(strings.Join(d.Log, "\n")))
			} else {
				cells = append(cells, false, nil, nil, nil, nil, isOut[seat], nil)
			}
			if err := rows.add(cells...); err != nil {
				return err
			}
		}
		return nil
	})
	return cmp.Or(err, rows.flush())
}

func milliseconds(d referee.Decision) float64 { return float64(d.Took.Microseconds()) / 1000 }

func actionCell(d referee.Decision) any {
	if action := actionJSON(d); action != nil {
		return action
	}
	return nil
}

func actionJSON(d referee.Decision) json.RawMessage {
	if d.Action == nil {
		return nil
	}
	action, _ := jsonline.Append(nil, d.Action) // it was read from JSON
	return action
}
