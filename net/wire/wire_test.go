package wire_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/agon/agon/internal/games"
	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/net/wire"
	"github.com/agon/agon/players"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/rules"
)

type pipe struct{ net.Conn }

func (p pipe) CloseWrite() error { return p.Close() }

// slow plays at random, but takes a long time over its first move.
func slow(game catalog.Game, delay time.Duration) players.Player {
	random, _ := game.Strategy("random")
	return players.Strategy{New: func(start players.Start, params rules.Options) (players.Mover, error) {
		mover, err := random.New(start, params)
		return players.MoverFunc(func(ctx context.Context, turn players.Turn) rules.Action {
			time.Sleep(delay)
			delay = 0
			return mover.Move(ctx, turn)
		}), err
	}}.Player(nil)
}

// networkMatch plays Gopher, on a clock that the test owns, between a strategy
// that first thinks for redDelay and Blue at the other end of a stream.
func networkMatch(t *testing.T, limits rules.Limits, redDelay time.Duration, blue func(net.Conn)) referee.SeatResult {
	gopher, _ := games.Catalog().Find("gopher")
	ours, theirs := net.Pipe()
	go blue(theirs)
	defer theirs.Close()
	connect := func(context.Context, players.Start) (wire.Stream, error) { return pipe{ours}, nil }
	result, err := referee.Play(t.Context(), referee.Config{Game: gopher.Game, Time: &limits, Seats: []referee.Seat{
		{Player: slow(gopher, redDelay)}, {Player: wire.NewPlayer(wire.Config{Connect: connect, Silence: wire.DefaultSilence})},
	}})
	if err != nil {
		t.Fatal(err)
	}
	return result.Seats[1]
}

func silent(conn net.Conn) {
	fmt.Fprintln(conn, "{}")
	_, _ = io.Copy(io.Discard, conn)
}

func TestASilentNetworkSeatIsBooted(t *testing.T) {
	for name, redDelay := range map[string]time.Duration{"on its turn": 0, "while it waits": time.Minute} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			seat := networkMatch(t, rules.Limits{}, redDelay, silent)
			if took := time.Since(began); seat.Status != players.Disconnected || !strings.Contains(seat.Reason, "ping") || took < 30*time.Second || took > 62*time.Second {
				t.Errorf("%s: got %+v after %v", name, seat, took)
			}
		})
	}
}

func TestABotOnTheClockIsNotPinged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		if seat := networkMatch(t, rules.Limits{Clock: 150 * time.Second}, 0, silent); seat.Status != players.Timeout {
			t.Errorf("got %+v", seat)
		}
	})
}

func TestASeatThatAnswersPingsMayTakeItsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bot := wire.Bot{Games: games.Catalog().Rules(), Seat: func(asked *rules.Game) (players.Player, string, error) {
			game, _ := games.Catalog().Find(asked.Name)
			return slow(game, time.Hour), "Patient", nil
		}}
		ended := make(chan error, 1)
		seat := networkMatch(t, rules.Limits{}, time.Hour, func(conn net.Conn) {
			_, err := bot.Play(t.Context(), conn)
			ended <- err
		})
		if err := <-ended; err != nil || seat.Status != players.OK || seat.Name != "Patient" {
			t.Errorf("got %+v, %v", seat, err)
		}
	})
}

func TestABotHasTenSecondsToSayHello(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		seat := networkMatch(t, rules.Limits{Move: time.Second}, 0, func(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) })
		if seat.Status != players.Timeout || !strings.Contains(seat.Reason, "start within 10s") {
			t.Errorf("got %+v", seat)
		}
	})
}

// A script is a stream that says fixed bytes and keeps what it is told.
type script struct {
	io.Reader
	io.Writer
}

func (script) CloseWrite() error { return nil }
func (script) Close() error      { return nil }

func short(game string) rules.Options {
	return map[string]rules.Options{
		"poker": {"rounds": 1}, "gopher": {"size": 2}, "dodo": {"size": 3}, "life": {"iterations": 2},
		"lighthouses": {"rounds": 2}, "halite": {"episodeSteps": 3, "size": 5},
	}[game]
}

func against(t testing.TB, game catalog.Game, said []byte, heard io.Writer) referee.Result {
	connect := func(context.Context, players.Start) (wire.Stream, error) {
		return script{bytes.NewReader(said), io.Discard}, nil
	}
	transcript := func(toBot bool, line []byte) {
		if toBot {
			fmt.Fprintf(heard, "%s\n", line)
		}
	}
	result, err := referee.Play(t.Context(), referee.Config{Game: game.Game, Options: short(game.Name), Seats: []referee.Seat{
		{Player: wire.NewPlayer(wire.Config{Connect: connect}), Transcript: transcript}, {Player: slow(game, 0)},
	}})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// FuzzBotOutput holds that nothing a bot says can fail a match.
func FuzzBotOutput(f *testing.F) {
	catalog := games.Catalog()
	for i, action := range []string{
		`{"bid":3,"launch":true}`, `{"cell":[0,0]}`, `{"from":[0,-1],"to":[0,0]}`, `{"cells":[[1,2]],"wait":1}`,
		`{"command":"move","x":1,"y":0}`, `{"0-1":"CONVERT"}`,
	} {
		f.Add(uint8(i), []byte(`{"name":"a","wants":["patch"]}`+"\n"+`{"id":1,"action":`+action+"}\n"))
	}
	f.Fuzz(func(t *testing.T, game uint8, said []byte) {
		var heard bytes.Buffer
		seat := against(t, catalog[int(game)%len(catalog)], said, &heard).Seats[0]
		if strings.Contains(seat.Reason, "panicked") || strings.ContainsRune(seat.Name+seat.Reason, 0x1b) {
			t.Errorf("got %+v", seat)
		}
		for lines := bufio.NewScanner(&heard); lines.Scan(); {
			if !json.Valid(lines.Bytes()) {
				t.Errorf("the referee said %s", lines.Text())
			}
		}
	})
}

// FuzzRefereeOutput holds that nothing a referee says can crash `agon bot`.
func FuzzRefereeOutput(f *testing.F) {
	all := games.Catalog()
	for _, game := range all {
		var heard bytes.Buffer
		against(f, game, []byte("{}\n"), &heard)
		f.Add(heard.Bytes())
	}
	bot := wire.Bot{Games: all.Rules(), Seat: func(asked *rules.Game) (players.Player, string, error) {
		game, _ := all.Find(asked.Name)
		return slow(game, 0), "", nil
	}}
	f.Fuzz(func(t *testing.T, said []byte) {
		end, err := bot.Play(t.Context(), script{bytes.NewReader(said), io.Discard})
		if err == nil && len(end.Scores) != len(end.Ranks) || errors.Is(err, context.Canceled) {
			t.Errorf("got %+v, %v", end, err)
		}
	})
}
