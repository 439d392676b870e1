//go:build unix

package contest

import (
	"slices"
	"strings"
	"testing"

	"github.com/agon/agon/internal/testing/agontest"
	"github.com/agon/agon/internal/testing/agontest/terminal"
)

func onScreen(t *testing.T, env, args []string) *terminal.Terminal {
	args = slices.DeleteFunc(args, func(arg string) bool { return arg == "--json" })
	return terminal.Start(t, agontest.Command(t, args...), 80, 24, env...)
}

func TestWatchingARunningMatchAndStopping(t *testing.T) {
	t.Parallel()
	env, _ := permits(t, 4)
	term := onScreen(t, env, cup(t, 3, "--jobs", "1"))
	term.Wait("Standings", "2 of 6 matches", "1 running", "bot2 – bot0")
	term.Press("tab")
	term.Wait("Cross-table")
	term.Press("enter")
	term.Wait("Gopher", "match 3", "bot0")
	term.Press("q")
	term.Wait("Cross-table")
	term.Press("q")
	term.Wait("Stop the tournament?")
	term.Press("y")
	if status := term.Exit(); status != 1 {
		t.Errorf("exit status %d", status)
	}
	term.Wait("2 of 6 matches are stored", "agon tournament --resume cup")
}

func TestTheScreenKeepsTheTokenBackAndStaysUpAtTheEnd(t *testing.T) {
	t.Parallel()
	term := onScreen(t, nil, cup(t, 3, "exec:false", "--workers", "127.0.0.1:0"))
	if strings.Contains(term.Wait("0 of 12 matches", "add workers"), "--token") {
		t.Error("the token is on the projector")
	}
	term.Press("w")
	shown := strings.Fields(strings.ReplaceAll(term.Wait("--token", "copy"), `\`, ""))
	at := slices.Index(shown, "worker")
	term.Press("esc")
	join(t, shown[at:at+4], nil).ends(0)
	term.Wait("finished", "★", "FORFEIT: false", "false (crashed)")
	term.Press("q")
	if status := term.Exit(); status != 0 {
		t.Errorf("exit status %d", status)
	}
	term.Wait("rank  name", "false forfeited 6 of its 6 matches")
}
