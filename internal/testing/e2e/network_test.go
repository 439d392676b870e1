package e2e

import (
	"bufio"
	"bytes"
	"io"
	"net"
	"os/exec"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/agon/agon/internal/testing/agontest"
	"github.com/agon/agon/players"
)

// start runs a command until the test ends, and gives its stderr.
func start(t *testing.T, command *exec.Cmd) *bufio.Scanner {
	t.Helper()
	stderr, err := command.StderrPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	return bufio.NewScanner(stderr)
}

func awaitLine(t *testing.T, lines *bufio.Scanner, pattern string) string {
	t.Helper()
	for lines.Scan() {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(lines.Text()); match != nil {
			return match[1]
		}
	}
	t.Fatalf("no line matched %s", pattern)
	return ""
}

// A strategy gets the same seed and observations wherever it sits, so it must
// play the very same match in process, over pipes and over TCP.
func TestEveryGamePlaysTheSameOverTheWire(t *testing.T) {
	t.Parallel()
	listening := awaitLine(t, start(t, agontest.Command(t, "bot", "random", "--listen", "127.0.0.1:0")), `(tcp:\S+)`)
	piped := "exec:'" + agontest.Binary(t) + "' bot random"
	for game, setting := range map[string]string{
		"poker": "rounds=15", "gopher": "size=5", "dodo": "size=4", "life": "iterations=60", "lighthouses": "rounds=60", "halite": "episodeSteps=40",
	} {
		shared := []string{"run", game, "--json", "--seed", "5", "--set", setting, "--move-time", "60s"}
		want := resultOf(t, agontest.MustRun(t, append(shared, "a=random", "b=random")...))
		if got := resultOf(t, agontest.MustRun(t, append(shared, "a="+listening, "b="+piped)...)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", game, got, want)
		}
	}
}

func TestARemoteSeatTakesItsTokenOnce(t *testing.T) {
	t.Parallel()
	var stdout bytes.Buffer
	referee := agontest.Command(t, "run", "dodo", "remote", "remote", "--json")
	referee.Stdout = &stdout
	stderr := start(t, referee)
	first, second := awaitLine(t, stderr, `--connect (\S+)`), awaitLine(t, stderr, `--connect (\S+)`)

	if refused := agontest.Run(t, agontest.Command(t, "bot", "random", "--connect", first+"x")); refused.Status == 0 || !strings.Contains(refused.Stderr, "token takes no seat") {
		t.Errorf("a wrong token gave %+v", refused)
	}
	address, token, _ := strings.Cut(first, "/")
	seated, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	_, _ = io.WriteString(seated, `{"token":"`+token+`"}`+"\n"+`{"name":"Quitter"}`+"\n")
	if line, _ := bufio.NewReader(seated).ReadString('\n'); !strings.Contains(line, `"type":"start"`) {
		t.Fatalf("got %q", line)
	}
	if again := agontest.Run(t, agontest.Command(t, "bot", "random", "--connect", first)); !strings.Contains(again.Stderr, "token takes no seat") {
		t.Errorf("a used token gave %+v", again)
	}
	_ = seated.Close()

	agontest.MustRun(t, "bot", "Ada=random", "--connect", second)
	if err := referee.Wait(); err != nil {
		t.Fatal(err)
	}
	for _, seat := range resultOf(t, stdout.String()).Seats {
		if won := seat.Name == "Ada" && seat.Rank == 1; !won && (seat.Name != "Quitter" || seat.Status != players.Disconnected) {
			t.Errorf("got %+v", seat)
		}
	}
}

func TestNobodyListeningIsAnErrorBeforeTheFirstMove(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	_ = listener.Close()
	output := agontest.Run(t, agontest.Command(t, "run", "gopher", "random", "tcp:"+listener.Addr().String()))
	if output.Status != 2 || output.Stdout != "" || !strings.Contains(output.Stderr, "nobody is listening") {
		t.Errorf("got %+v", output)
	}
}
