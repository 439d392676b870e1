package kaggle

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/agon/agon/internal/testing/agontest"
	"github.com/agon/agon/internal/testing/halitetest"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/halite"
)

func TestBoardNextAgreesWithTheReferee(t *testing.T) {
	halitetest.Each(t, halite.Game(), func(t *testing.T, trace halitetest.Trace) {
		script, turns := new(bytes.Buffer), 0
		lines := json.NewEncoder(script)
		must(t, lines.Encode(trace.Config.Options))
		final := trace.Replay(t, func(state rules.State, turn []halitetest.Decision) {
			actions := make([]json.RawMessage, len(trace.Scores))
			for _, decision := range turn {
				actions[decision.Seat] = decision.Written
			}
			must(t, lines.Encode([]any{state.Observe(0, rules.NoClock), actions}))
			turns++
		})
		must(t, lines.Encode([]any{final.Observe(0, rules.NoClock), nil}))
		python := exec.Command(agontest.Python(t), "-B", "testdata/next_board.py")
		python.Env, python.Stdin = append(os.Environ(), "PYTHONPATH=shim"), script
		if output := agontest.Run(t, python); strings.TrimSpace(output.Stdout) != strconv.Itoa(turns) {
			t.Errorf("it did not confirm %d turns: %s%s", turns, output.Stdout, output.Stderr)
		}
	})
}
