package store_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/agon/agon/internal/contest/schedule"
	"github.com/agon/agon/internal/contest/tournament"
	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/limits"
	gopherbots "github.com/agon/agon/players/gopher"
	"github.com/agon/agon/referee/record"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/gopher"
)

var newSample = flag.Bool("new-sample", false, "write the sample store of the current version, which must not exist")

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func samplePath(version int) string { return fmt.Sprintf("testdata/v%d.db.gz", version) }

func arena(cup *tournament.Tournament) tournament.Arena {
	games := catalog.Catalog{{Game: gopher.Game(), Strategies: gopherbots.Strategies()}}
	return tournament.NewLocal(must(cup.Definition.Settle(games, limits.Input{})), tournament.LocalConfig{Opener: &seats.Opener{}, Jobs: 1})
}

// writeSample stores a person, a group, a match of theirs, and a Swiss tournament
// that stops after two of its three rounds.
func writeSample(t *testing.T) {
	ctx, s := t.Context(), must(store.Open(t.Context(), t.TempDir()))
	d := tournament.Definition{Name: "Cup", Game: "gopher", RulesVersion: gopher.Game().Version, Opening: 1, Identified: true, Options: rules.Options{"size": 3}, Time: &rules.Limits{Clock: 1e12}}
	d.Rules = schedule.Rules{Format: schedule.Swiss, Seats: 2, Rounds: 3, Seed: 7}
	for _, name := range []string{"a", "b", "c", "d"} {
		d.Entrants = append(d.Entrants, tournament.Entrant{Spec: seats.Spec{Name: name, Named: true, Kind: seats.Builtin, Target: "random"}})
	}
	d.Entrants = append([]tournament.Entrant{{Spec: seats.Spec{Name: "lost", Named: true, Kind: seats.Exec, Target: "./lost"}}}, d.Entrants...)
	cup := must(tournament.New(ctx, s, d))
	_ = cup.Run(ctx, arena(cup), func(m store.Summary) error {
		if m.Number == 7 {
			return errors.New("enough")
		}
		return nil
	})
	played := store.Played{Summary: must(s.Recent(ctx, store.Filter{Before: 4}, 1))[0], Record: must(s.Record(ctx, 3))}
	played.Source, played.Tournament = store.FromSSH, 0
	played.Seats[0].Identity = must(s.SetName(ctx, "SHA256:key", "Élise")).Identity()
	played.Seats[1].Identity = must(s.Enroll(ctx, store.Group{ID: "7", Members: "Ada, Bob", PasswordHash: []byte("hash")})).Identity()
	must(s.Save(ctx, played))
	check(s.Close())
	file := must(os.OpenFile(samplePath(store.Version), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666))
	must(file.Write(store.Compress(must(os.ReadFile(s.Path())))))
	check(file.Close())
}

func TestAStoreOfEveryVersionOpensAndResumes(t *testing.T) {
	if *newSample {
		writeSample(t)
	}
	for version := 1; version <= store.Version; version++ {
		ctx, folder := t.Context(), t.TempDir()
		check(os.WriteFile(filepath.Join(folder, store.FileName), must(record.Load(samplePath(version), limits.Input{})), 0o600))
		s := must(store.Open(ctx, folder))
		person, group := must(s.Person(ctx, "SHA256:key")), must(s.Group(ctx, "7"))
		if _, err := s.SetName(ctx, "another key", "éLISE"); !errors.Is(err, store.ErrNameTaken) {
			t.Errorf("version %d: taking a stored name gives %v", version, err)
		}
		theirs := must(s.Recent(ctx, store.Filter{Sources: []store.Source{store.FromSSH}}, 9))
		if len(theirs) != 1 || theirs[0].Seats[0].Identity != person.Identity() || theirs[0].Seats[1].Identity != group.Identity() || string(group.PasswordHash) != "hash" {
			t.Errorf("version %d: %+v and %+v played %+v", version, person, group, theirs)
		}
		cup := must(tournament.Load(ctx, s, "cup"))
		before := cup.Report()
		check(cup.Run(ctx, arena(cup), func(store.Summary) error { return nil }))
		if after := cup.Report(); before.Played != 8 || after.Played != 12 || after.Standings[4].Name != "lost" {
			t.Errorf("version %d: %d matches, then %d and %+v", version, before.Played, after.Played, after.Standings)
		}
		check(s.Each(ctx, store.Filter{}, func(m store.Summary) error {
			_, err := record.Verify(ctx, must(record.Parse(must(s.Record(ctx, m.ID)), limits.Input{})), gopher.Game(), limits.Input{})
			return err
		}))
		check(s.Close())
	}
}
