package tui_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/agon/agon/internal/testing/agontest"
	"github.com/agon/agon/internal/testing/agontest/terminal"
)

func atTurn(term *terminal.Terminal, turn string) {
	term.Until("turn "+turn, regexp.MustCompile(`turn +`+turn+`/`).MatchString)
}

func TestStudyingALoss(t *testing.T) {
	u := newUser(t)
	said := u.run("run", "poker", "AlwaysLaunch", u.python("chatty.py", talkativeBot), "--set", "rounds=10", "--seed", "1", "--record", "loss.jsonl.gz")
	last := regexp.MustCompile(`(\d+) turns`).FindStringSubmatch(said)[1]
	term := u.open("replay", "loss.jsonl.gz", "--fps", "0")
	atTurn(term, "0")
	term.Press(">")
	atTurn(term, "2")
	term.Wait("chatty illegal:")
	term.Press("right", ".", ",", "L")
	atTurn(term, "3")
	term.Wait("turn 3, in", "tech", "bid 0", "still pondering")
	term.Press("V")
	term.Wait("seen by AlwaysLaunch", "Secret from this point of view")
	term.Press("L", "L", "g")
	term.Type("99\r")
	term.Wait("give a turn from 0 to " + last)
	term.Press("ctrl+u", "9", "enter", "C")
	atTurn(term, "9")
	term.Wait("Score ─")
	term.Click(78, 21)
	atTurn(term, last)
	term.Wait(" wins")
	term.Press("home")
	atTurn(term, "0")
	term.Press("space")
	atTurn(term, last)
	leave(t, term, "q")
}

func TestPlayingOnFromAReplay(t *testing.T) {
	u := newUser(t)
	u.run("run", "gopher", "random", "random", "--set", "size=4", "--seed", "2", "--record", "old.jsonl")
	term := u.open("replay", "old.jsonl", "--fps", "0", "--record", "new.jsonl")
	atTurn(term, "0")
	term.Press(".", ".", ".")
	atTurn(term, "3")
	term.Press("F")
	term.Wait("play on from turn 3", "● random", "◆ human")
	term.Press("enter")
	term.Wait("your move")
	playOut(t, onMyMove("enter"), term)
	leave(t, term, "ctrl+c")
	u.run("verify", "new.jsonl")
	action := regexp.MustCompile(`"action":.*?}`)
	if old, now := action.FindAllString(u.read("old.jsonl"), 3), action.FindAllString(u.read("new.jsonl"), 3); strings.Join(old, "") != strings.Join(now, "") {
		t.Errorf("the new match opens %v, want %v", now, old)
	}
}

func TestACutOffRecordReplaysUpToTheCut(t *testing.T) {
	u := newUser(t)
	u.run("run", "dodo", "random", "random", "--record", "whole.jsonl")
	lines := strings.SplitAfter(u.read("whole.jsonl"), "\n")
	u.write("cut.jsonl", strings.Join(lines[:5], "")+lines[5][:10])
	term := u.open("replay", "cut.jsonl")
	atTurn(term, "0")
	term.Press("end")
	term.Wait("cut off here", "turn 4/4")
	leave(t, term, "q")
}

func TestAKaggleEpisodeReplays(t *testing.T) {
	u := newUser(t)
	term := u.open("replay", agontest.Shared(t, "traces", "halite", "episode-60.json.gz"))
	atTurn(term, "0")
	term.Press("end")
	term.Wait("Halite", "seat1 and seat2 share first place", "turn 59/59")
	leave(t, term, "q")
}
