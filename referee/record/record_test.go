package record_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/agon/agon/rules/dodo"

	"github.com/agon/agon/internal/games"
	"github.com/agon/agon/limits"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/referee/record"
	"github.com/agon/agon/rules"
)

func match(t testing.TB, name string, options rules.Options) referee.Config {
	game, err := games.Catalog().Find(name)
	if err != nil {
		t.Fatal(err)
	}
	random, _ := game.Strategy("random")
	return referee.Config{Game: game.Game, Options: options, Seed: 3, Time: &rules.Limits{}, Seats: []referee.Seat{
		{Player: random.Player(nil), Name: "Zoë"}, {Player: random.Player(nil), Name: "漢字"},
	}}
}

func recorded(t testing.TB, config referee.Config) []byte {
	var buffer bytes.Buffer
	config.Observers = append(config.Observers, record.NewWriter(&buffer))
	if _, err := referee.Play(t.Context(), config); err != nil {
		t.Fatal(err)
	}
	return buffer.Bytes()
}

func withGame(data []byte, use func(*record.Record, *rules.Game) error) error {
	stored, err := record.Parse(data, limits.Input{})
	if err != nil {
		return err
	}
	game, err := games.Catalog().Find(stored.Header.Game)
	if err != nil {
		return err
	}
	return use(stored, game.Game)
}

func verify(ctx context.Context, data []byte) error {
	return withGame(data, func(stored *record.Record, game *rules.Game) error {
		_, err := record.Verify(ctx, stored, game, limits.Input{})
		return err
	})
}

func open(ctx context.Context, data []byte) (replay *record.Replay, err error) {
	err = withGame(data, func(stored *record.Record, game *rules.Game) error {
		replay, err = record.Open(ctx, stored, game, limits.Input{})
		return err
	})
	return replay, err
}

func zipped(data []byte) []byte {
	var out bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = zip.Write(data)
	_ = zip.Close()
	return out.Bytes()
}

// The samples are what each format version wrote. They never change.
func TestRecordsOfEveryFormatVerify(t *testing.T) {
	samples, _ := filepath.Glob("testdata/format*/*")
	if len(samples) < 6*record.Format {
		t.Fatalf("only these samples: %v", samples)
	}
	for _, sample := range samples {
		data, err := record.Load(sample, limits.Input{})
		if err == nil {
			err = verify(t.Context(), data)
		}
		if err != nil {
			t.Errorf("%s: %v", sample, err)
		}
	}
}

func TestSeekingEqualsStepping(t *testing.T) {
	replay, err := open(t.Context(), recorded(t, match(t, "lighthouses", rules.Options{"rounds": 1100})))
	if err != nil {
		t.Fatal(err)
	}
	stepped := replay.At(-1)
	for turn := 0; turn <= replay.Turns; turn++ {
		if turn%97 == 0 || turn == replay.Turns {
			want, _ := json.Marshal(stepped.Observe(0, rules.NoClock))
			if got, _ := json.Marshal(replay.At(turn).Observe(0, rules.NoClock)); !bytes.Equal(got, want) {
				t.Fatalf("turn %d differs", turn)
			}
		}
		if !stepped.Over() {
			replay.Step(stepped, turn)
		}
	}
	if replay.Turns != 2200 || !stepped.Over() || !replay.At(1e9).Over() {
		t.Errorf("%d turns", replay.Turns)
	}
}

func TestACutRecordReplaysUpToTheCut(t *testing.T) {
	whole := recorded(t, match(t, "poker", rules.Options{"rounds": 4}))
	for name, data := range map[string][]byte{"plain": whole, "gzip": zipped(whole)} {
		turns := 0
		for cut := len(data) * 2 / 3; cut < len(data)-20; cut += 3 {
			replay, err := open(t.Context(), data[:cut])
			if err != nil || replay.Result != nil || replay.Turns < turns {
				t.Fatalf("%s cut at %d: %v", name, cut, err)
			}
			turns = replay.Turns
			if err := verify(t.Context(), data[:cut]); err == nil || !strings.Contains(err.Error(), "cut off") {
				t.Fatalf("%s cut at %d verifies with %v", name, cut, err)
			}
		}
		if turns == 0 {
			t.Errorf("%s: no cut left a turn", name)
		}
	}
}

// The digest is checked last, so these are caught by the rules alone.
func TestAForgeryThatBreaksTheRulesIsCaught(t *testing.T) {
	poker := string(recorded(t, match(t, "poker", rules.Options{"rounds": 4})))
	gopher := string(recorded(t, match(t, "gopher", nil)))
	for _, c := range []struct{ record, pattern, replacement, want string }{
		{poker, `"score":\d+`, `"score":5000`, "the rules give"},
		{poker, `"rank":2`, `"rank":1`, "the rules give"},
		{poker, `"tech":\d+`, `"tech":77`, "tech is recorded as 77"},
		{poker, `"faults":0`, `"faults":1`, "faults or status"},
		{poker, `"status":"ok"`, `"status":"banana"`, "faults or status"},
		{poker, `"status":"ok"`, `"status":"crashed","reason":"it did"`, "faults or status"},
		{poker, `"faults":0`, `"faults":0,"out_turn":2`, "faults or status"},
		{poker, `"us":\d+`, `"us":-1`, "is no time"},
		{poker, `"us":\d+`, `"us":9223372036854775807`, "is no time"},
		{poker, `"us":`, `"fault":"banana","us":`, "is no fault"},
		{poker, `"us":`, `"fault":"crashed","us":`, "plays on"},
		{poker, `"us":`, `"left":true,"us":`, "nor a fault"},
		{poker, `"us":\d+`, `"us":77777`, "altered"},
		{poker, `"turns":`, `"turns":1`, "turns"},
		{poker, `\{"turn":1,.*\n`, ``, "missing"},
		{poker, `"rules":1`, `"rules":9`, "newer version"},
		{gopher, `"cell":\[.*?\]`, `"cell":[9,9]`, "illegal"},
		{gopher, `"us":`, `"fault":"illegal","out":true,"us":`, "recorded as refused but is legal"},
		{gopher, `"us":`, `"fault":"timeout","us":`, "plays on"},
		{gopher, `\{"type":"result"`, `{"turn":999,"seat":0}` + "\n$0", "goes on"},
	} {
		forged := regexp.MustCompile(c.pattern).ReplaceAllString(c.record, c.replacement)
		if _, err := open(t.Context(), []byte(forged)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s -> %s: got %v, want %q", c.pattern, c.replacement, err, c.want)
		}
	}
}

func TestARecordSurvivesAnEditor(t *testing.T) {
	clean := string(recorded(t, match(t, "dodo", nil)))
	wide := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, saved := range map[string]string{
		"BOM": "\uFEFF" + clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "UTF-16": string(wide),
		"blank lines": "\n" + strings.ReplaceAll(clean, "\n", "\n\n"), "no final newline": strings.TrimSpace(clean),
	} {
		if err := verify(t.Context(), []byte(saved)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAFileThatExpandsTooFarIsRefused(t *testing.T) {
	var bounds limits.Input
	_ = bounds.Set("expanded=1MiB")
	if _, err := record.Parse(zipped(make([]byte, 2<<20)), bounds); err == nil || !strings.Contains(err.Error(), `"expanded" limit`) {
		t.Errorf("got %v", err)
	}
}

func FuzzRecord(f *testing.F) {
	for name, options := range map[string]rules.Options{
		"poker": {"rounds": 2}, "gopher": {"size": 2}, "dodo": {"size": 3}, "life": {"iterations": 2},
		"lighthouses": {"rounds": 2}, "halite": {"episodeSteps": 3, "size": 5},
	} {
		f.Add(recorded(f, match(f, name, options)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if replay, err := open(ctx, data); err == nil && replay.Result != nil && !replay.At(replay.Turns).Over() {
			t.Error("a record with a result ends before its match does")
		}
	})
}

func TestRaisingTheRulesLeavesOldRecordsReadable(t *testing.T) {
	config := match(t, "gopher", nil)
	stored, err := record.Parse(recorded(t, config), limits.Input{})
	if err != nil {
		t.Fatal(err)
	}
	raised := *dodo.Game() // rules under which the record's moves make no sense
	raised.Name, raised.Version, raised.Earlier = "gopher", 2, []*rules.Game{config.Game}
	if replay, err := record.Open(t.Context(), stored, &raised, limits.Input{}); err != nil || replay.Game != config.Game {
		t.Errorf("got %v", err)
	}
}
