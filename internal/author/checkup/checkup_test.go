package checkup_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/agon/agon/internal/testing/agontest"
)

const goodBot = `
import json, sys
def say(message):
    print(json.dumps(message), flush=True)
for line in sys.stdin:
    m = json.loads(line)
    if m["type"] == "start":
        print("{}", flush=True)
    elif m["type"] == "turn":
        say({"id": m["id"], "action": m["observation"]["legal"][0]})
`

func TestTheUsualMistakesAreExplained(t *testing.T) {
	python := agontest.Python(t)
	for name, c := range map[string]struct {
		old, mistake string
		want         []string
	}{
		"no flush":     {"(message), flush=True", "(message)", []string{"FAIL plays a match as seat 0", `sent {"type":"turn"`, "only once its input was closed", "Flush stdout"}},
		"a dict":       {"json.dumps(message)", "message", []string{"its log {'id': 1", "json.dumps"}},
		"indented":     {"dumps(message)", "dumps(message, indent=1)", []string{"on one line"}},
		"no newline":   {"(message), flush", `(message), end="", flush`, []string{"End each reply with a newline"}},
		"to stderr":    {"(message), flush", "(message), file=sys.stderr, flush", []string{"not stderr"}},
		"no id":        {`"id": m["id"], `, "", []string{`received {"action"`, "its own id"}},
		"illegal":      {`m["observation"]["legal"][0]`, `{"cell": [50, 0]}`, []string{"[50, 0]", "agon games gopher"}},
		"an exception": {`["legal"]`, `["moves"]`, []string{"exited with status 1", "KeyError: 'moves'"}},
		"an import":    {"import json", "import no_such_module, json", []string{"FAIL answers start", "Install what it imports"}},
		"its own board": {`m["observation"]["legal"][0]`, `m["observation"]["legal"][99 * (m["id"] == 1 and len(m["observation"]["red"]) > 1)]`, []string{
			"ok plays a match as seat 1", "FAIL plays on from an opening", `start's "opening"`,
		}},
		"every message is a turn": {`elif m["type"] == "turn"`, `elif m["type"] != "end"`, []string{
			"ok plays a match as seat 1", "FAIL survives a refusal", `sent {"type":"refused"`,
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			command := agontest.Command(t, "check", "gopher", "exec:PYTHONUNBUFFERED= '"+python+"' bot.py", "--move-time", "1500ms")
			if err := os.WriteFile(filepath.Join(command.Dir, "bot.py"), []byte(strings.Replace(goodBot, c.old, c.mistake, 1)), 0o600); err != nil {
				t.Fatal(err)
			}
			output := agontest.Run(t, command)
			for _, want := range c.want {
				if output.Status != 1 || !strings.Contains(strings.Join(strings.Fields(output.Stdout), " "), want) {
					t.Fatalf("status %d, and no %q in:\n%s", output.Status, want, output.Stdout)
				}
			}
		})
	}
}

func TestAMissingProgramFailsTheFirstStep(t *testing.T) {
	output := agontest.Run(t, agontest.Command(t, "check", "dodo", "exec:no-such-program"))
	if output.Status != 1 || !strings.Contains(output.Stdout, "FAIL  starts") {
		t.Errorf("got %+v", output)
	}
}
