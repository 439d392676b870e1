package e2e

import (
	"strings"
	"testing"

	"github.com/agon/agon/internal/testing/agontest"
	"github.com/agon/agon/players"
)

func TestMisbehavingBots(t *testing.T) {
	// A bot that never answers gets little time, and the rest all that a busy machine needs.
	const brief, ample = "200ms", "60s"
	for _, c := range []struct {
		vice, moveTime string
		status         players.Status
		reason         string
	}{
		{"hang", brief, players.Timeout, "did not answer within 200ms"},
		{"never-read", brief, players.Timeout, "did not answer"},
		{"half-line", "2s", players.Timeout, "12 bytes but no newline"},
		{"flood-stdout", brief, players.Timeout, "did not answer"},
		{"flood-objects", brief, players.Timeout, "did not answer"},
		{"flood-stderr", brief, players.Timeout, "did not answer"},
		{"exit", ample, players.Crashed, "exited with status 3; its log ends: KeyError: 'legal'"},
		{"exit-at-once", ample, players.Crashed, "no module named torch"},
		{"close-stdout", ample, players.Crashed, "closed its stdout"},
		{"endless-line", ample, players.Protocol, `"line" limit of 4 MiB`},
		{"deep", ample, players.Protocol, `"nesting" limit of 64`},
		{"illegal", ample, players.Illegal, "[99,99]"},
		{"chatty", ample, players.OK, ""},
		{"linger", ample, players.OK, ""},
	} {
		t.Run(c.vice, func(t *testing.T) {
			t.Parallel()
			seat := resultOf(t, agontest.MustRun(t, "run", "gopher", bot(t, c.vice), "random", "--json", "--move-time", c.moveTime)).Seats[0]
			if seat.Status != c.status || !strings.Contains(seat.Reason, c.reason) || c.status != players.OK && seat.Rank != 2 {
				t.Errorf("got %+v, want %s with %q", seat, c.status, c.reason)
			}
		})
	}
}

func TestALateReplyDoesNotShiftTheRest(t *testing.T) {
	t.Parallel()
	output := agontest.MustRun(t, "run", "lighthouses", bot(t, "skip-first"), "random", "--json", "--set", "rounds=20", "--move-time", "2s")
	if seat := resultOf(t, output).Seats[0]; seat.Status != players.OK || seat.Faults != 1 {
		t.Errorf("got %+v", seat)
	}
}

func TestABotThatAnswersWithoutReadingIsPutOut(t *testing.T) {
	t.Parallel()
	output := agontest.MustRun(t, "run", "lighthouses", bot(t, "answer-blind"), "--json", "--set", "rounds=60000", "--move-time", "60s")
	if seat := resultOf(t, output).Seats[0]; seat.Status != players.Protocol || !strings.Contains(seat.Reason, "stopped reading") {
		t.Errorf("got %+v", seat)
	}
}
