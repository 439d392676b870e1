package episode

import (
	"bytes"
	"context"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/agon/agon/internal/testing/agontest"
	"github.com/agon/agon/limits"
	"github.com/agon/agon/players"
	strategies "github.com/agon/agon/players/halite"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/referee/record"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/halite"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func export(t testing.TB, stored *record.Record) []byte {
	replay, err := record.Open(t.Context(), stored, halite.Game(), limits.Input{})
	must(t, err)
	var out bytes.Buffer
	must(t, Write(&out, replay))
	return out.Bytes()
}

func verify(t testing.TB, data []byte) (*record.Record, error) {
	stored, err := Parse(t.Context(), data, limits.Input{})
	if err == nil {
		_, err = record.Verify(t.Context(), stored, halite.Game(), limits.Input{})
	}
	return stored, err
}

func TestKagglesEpisodeIsVerifiedAndWrittenBackAlike(t *testing.T) {
	original, err := record.Load(agontest.Shared(t, "traces", "halite", "episode-60.json.gz"), limits.Input{})
	must(t, err)
	stored, err := verify(t, original)
	must(t, err)
	var theirs, ours object
	must(t, json.Unmarshal(original, &theirs))
	must(t, json.Unmarshal(export(t, stored), &ours))
	for key, want := range theirs {
		ownWords := strings.Contains("id description module_version specification info", key) && key != "version"
		if got, present := ours[key]; !present || !ownWords && !reflect.DeepEqual(got, want) {
			t.Errorf("%s is missing or differs", key)
		}
	}
}

// sample is the episode of a small match in which seat 1 fails at its third move.
func sample(t testing.TB) []byte {
	moves := 0
	failing := players.Strategy{New: func(players.Start, rules.Options) (players.Mover, error) {
		return players.MoverFunc(func(context.Context, players.Turn) rules.Action {
			if moves++; moves == 3 {
				return halite.Action{{Order: halite.Spawn + 1}}
			}
			return halite.Action{}
		}), nil
	}}
	var written bytes.Buffer
	config := referee.Config{
		Game: halite.Game(), Options: rules.Options{"size": 6, "episodeSteps": 5, "randomSeed": 7},
		Observers: []referee.Observer{record.NewWriter(&written)},
	}
	random := strategies.Strategies()[0]
	for _, strategy := range []players.Strategy{random, failing, random, random} {
		config.Seats = append(config.Seats, referee.Seat{Player: strategy.Player(nil), Name: "Zoë"})
	}
	_, err := referee.Play(t.Context(), config)
	must(t, err)
	stored, err := record.Parse(written.Bytes(), limits.Input{})
	must(t, err)
	return export(t, stored)
}

func TestAFailedSeatSurvivesTheRoundTripInAnyEncoding(t *testing.T) {
	var indented bytes.Buffer
	must(t, json.Indent(&indented, sample(t), "", " "))
	utf16 := []byte{0xff, 0xfe}
	for _, r := range indented.String() {
		utf16 = append(utf16, byte(r), byte(r>>8))
	}
	for _, data := range [][]byte{indented.Bytes(), []byte("\ufeff" + strings.ReplaceAll(indented.String(), "\n", "\r\n")), utf16} {
		stored, err := verify(t, data)
		must(t, err)
		if seat := stored.Result.Seats[1]; seat.Status != players.Illegal || !seat.Score.None() || seat.Name != "Zoë-2" {
			t.Errorf("seat 1 came back as %+v", seat)
		}
	}
}

func TestAlteredEpisodesAreRefused(t *testing.T) {
	episode := string(sample(t))
	for _, c := range []struct{ old, new, want string }{
		{`"halite":[`, `"halite":[1`, "step 1: cell 0 holds"},
		{`[4500,`, `[4501,`, "step 1: seat 0: its bank is 4501"},
		{`"1-1":7`, `"1-1":8`, "shipyards"},
		{`"0-2":[10,0]`, `"0-2":[10,1]`, "step 0: seat 1: its ships"},
		{`"reward":4500`, `"reward":4400`, "step 1: seat 0 has reward 4400"},
		{`"CONVERT"`, `"EAST"`, "step 1: seat 0"},
		{`"CONVERT"`, `"convert"`, "write NORTH"},
		{`"INVALID"`, `"ACTIVE"`, "step 3"},
		{`"rewards":[`, `"rewards":[1`, "at the end, seat 0"},
		{`"episodeSteps":5`, `"episodeSteps":6`, `status "DONE"`},
		{`"size":6`, `"size":600`, "over the limit"},
		{`"name":"halite"`, `"name":"connectx"`, `of "connectx"`},
		{`"schema_version":1`, `"schema_version":2`, "upgrade"},
		{`"steps":[`, `"steps":[[],`, "step 0 is not a list"},
		{`"steps":[`, `"steps":{},"x":[`, "not a Kaggle episode"},
		{`],"rewards"`, ``, "damaged or cut off"},
	} {
		_, err := verify(t, []byte(strings.Replace(episode, c.old, c.new, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s as %s: got %v, want an error with %q", c.old, c.new, err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		if stored, err := Parse(t.Context(), data, limits.Input{}); err == nil {
			_, err = Parse(t.Context(), export(t, stored), limits.Input{})
			must(t, err)
		}
	})
}
