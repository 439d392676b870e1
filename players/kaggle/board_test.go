package kaggle

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/agon/agon/internal/agontest"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/halite"
)

func TestBoardNextAgreesWithTheReferee(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(agontest.Shared(t, "traces", "halite"), "*.jsonl.gz"))
	if len(paths) == 0 {
		t.Fatal("no traces")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			script, turns := refereeTrace(t, path)
			python := exec.Command(agontest.Python(t), "-B", "testdata/next_board.py")
			python.Env, python.Stdin = append(os.Environ(), "PYTHONPATH=shim"), script
			if output := agontest.Run(t, python); strings.TrimSpace(output.Stdout) != strconv.Itoa(turns) {
				t.Errorf("it did not confirm %d turns: %s%s", turns, output.Stdout, output.Stderr)
			}
		})
	}
}

// refereeTrace plays a trace's actions, and writes the configuration and then
// [position, actions, next position] for each turn.
func refereeTrace(t *testing.T, path string) (script *bytes.Buffer, turns int) {
	file, err := os.Open(path)
	must(t, err)
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	must(t, err)
	var header struct {
		Seats   int
		Options map[string]any
	}
	lines, game := json.NewDecoder(unzipped), halite.Game()
	must(t, lines.Decode(&header))
	options, err := rules.Resolver{}.Resolve(game.Options, header.Options)
	must(t, err)
	state, err := game.Start(rules.Config{Names: make([]string, header.Seats), Options: options})
	must(t, err)
	position := func() string {
		return string(state.Observe(0, rules.NoClock).(*halite.Observation).AppendJSON(nil))
	}
	script = new(bytes.Buffer)
	must(t, json.NewEncoder(script).Encode(options))
	for ; !state.Over(); turns++ {
		before, actions := position(), make([]json.RawMessage, header.Seats)
		for _, seat := range state.Acting() {
			var line struct{ Action json.RawMessage }
			must(t, lines.Decode(&line))
			action, err := game.DecodeAction(line.Action)
			must(t, err)
			must(t, state.Play(seat, action))
			actions[seat] = line.Action
		}
		state.Advance()
		written, err := json.Marshal(actions)
		must(t, err)
		script.WriteString("[" + before + "," + string(written) + "," + position() + "]\n")
	}
	return script, turns
}
