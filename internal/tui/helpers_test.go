package tui_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/agon/agon/internal/testing/agontest"
	"github.com/agon/agon/internal/testing/agontest/terminal"
)

// A user has a folder of their own, which is also their home.
type user struct {
	t      *testing.T
	folder string
}

func newUser(t *testing.T) user {
	t.Helper()
	t.Parallel()
	return user{t, t.TempDir()}
}

func (u user) command(args ...string) *exec.Cmd {
	command := agontest.Command(u.t, args...)
	command.Dir = u.folder
	command.Env = append(command.Env, "AGON_HOME="+u.folder, "XDG_CONFIG_HOME="+filepath.Join(u.folder, "config"))
	return command
}

func (u user) open(args ...string) *terminal.Terminal {
	u.t.Helper()
	return terminal.Start(u.t, u.command(args...), 80, 24)
}

func (u user) run(args ...string) string {
	u.t.Helper()
	output := agontest.Run(u.t, u.command(args...))
	if output.Status != 0 {
		u.t.Fatalf("agon %q: exit status %d\n%s%s", args, output.Status, output.Stdout, output.Stderr)
	}
	return output.Stdout
}

func (u user) write(name, content string) {
	u.t.Helper()
	if err := os.WriteFile(filepath.Join(u.folder, name), []byte(content), 0o600); err != nil {
		u.t.Fatal(err)
	}
}

func (u user) read(name string) string {
	u.t.Helper()
	content, err := os.ReadFile(filepath.Join(u.folder, name))
	if err != nil {
		u.t.Fatal(err)
	}
	return string(content)
}

// python gives the seat of a script.
func (u user) python(name, script string) string {
	u.write(name, script)
	return "exec:'" + agontest.Python(u.t) + "' " + name
}

// playOut presses the keys that choose gives for each screen, until the result.
// A key may be pressed once too often, so none may mean anything there.
func playOut(t *testing.T, choose func(screen string) []string, terms ...*terminal.Terminal) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); len(terms) > 0; time.Sleep(15 * time.Millisecond) {
		term := terms[0]
		screen := term.Text()
		if terms = terms[1:]; strings.Contains(screen, " Result ") {
			continue
		}
		if time.Now().After(deadline) {
			for _, other := range terms {
				screen += "\n" + other.Text()
			}
			t.Fatalf("the match does not end:\n%s", screen)
		}
		term.Press(choose(screen)...)
		terms = append(terms, term)
	}
}

func onMyMove(keys ...string) func(string) []string {
	return func(screen string) []string {
		if title, _, _ := strings.Cut(screen, "\n"); strings.Contains(title, " move") {
			return keys
		}
		return nil
	}
}

func leave(t *testing.T, term *terminal.Terminal, keys ...string) {
	t.Helper()
	term.Press(keys...)
	if status := term.Exit(); status != 0 {
		t.Fatalf("exit status %d:\n%s", status, term.Text())
	}
}

func contains(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}
