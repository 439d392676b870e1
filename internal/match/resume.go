package match

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/internal/text"
)

var (
	errBeingPlayed = errors.New("another agon is playing that match now")
	errStored      = errors.New("that match is over, and in the store")
)

// Latest gives the order that goes on with the latest unfinished match from a source.
func (r *Runner) Latest(ctx context.Context, games catalog.Catalog, source store.Source) (Order, error) {
	folder, err := r.Home.Folder(unfinishedFolder)
	if err != nil {
		return Order{}, err
	}
	entries, _ := os.ReadDir(folder) // without the folder there are none
	played := map[string]time.Time{}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == recordEnding {
			played[filepath.Join(folder, entry.Name())] = info.ModTime()
		}
	}
	for _, path := range slices.SortedFunc(maps.Keys(played), func(a, b string) int { return played[b].Compare(played[a]) }) {
		if seated, err := readSeating(path); err != nil || seated.Source != source {
			continue
		}
		if order, err := r.Resume(ctx, games, path); !errors.Is(err, errStored) {
			return order, err
		}
	}
	return Order{}, errors.New("there is no unfinished match to go on with")
}

// Resume gives the order that goes on with an unfinished match, by the path of its record.
// The caller brings its people.
func (r *Runner) Resume(ctx context.Context, games catalog.Catalog, path string) (Order, error) {
	past, err := Library{games, r.Limits}.OpenFile(ctx, path)
	if err != nil {
		return Order{}, err
	}
	seated, err := readSeating(path)
	if err == nil && len(seated.Seats) != len(past.Header.Seats) {
		err = errors.New("its seats are not those of its record")
	}
	if err == nil && past.Result != nil {
		err = r.clearIfStored(ctx, path, past)
	}
	if err != nil {
		return Order{}, fmt.Errorf("cannot go on with %s: %w", text.Line(path), err)
	}
	for i, who := range past.Header.Seats {
		seated.Seats[i].Name, seated.Seats[i].Named = who.Name, true
	}
	return Order{
		Source: seated.Source, Plan: seats.Plan{Game: past.Game, Seats: seated.Seats, Time: seated.Time, PersonTime: seated.PersonTime},
		Casual: seated.Casual, Resumable: true, journal: path,
	}.From(past.Replay, past.Turns), nil
}

func readSeating(path string) (seated seating, err error) {
	encoded, err := os.ReadFile(seatingOf(path))
	if errors.Is(err, fs.ErrNotExist) {
		return seated, errors.New("it is not one of agon's unfinished matches, but its replay can play on from any turn")
	} else if err != nil {
		return seated, err
	}
	lock := flock.New(seatingOf(path))
	defer lock.Close()
	if free, err := lock.TryLock(); !free {
		return seated, cmp.Or(err, errBeingPlayed)
	}
	return seated, json.Unmarshal(encoded, &seated)
}

// clearIfStored removes the journal of a match whose agon ended just after storing it.
func (r *Runner) clearIfStored(ctx context.Context, path string, past Recording) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	from, err := r.Home.Store(ctx)
	if err != nil {
		return err
	}
	alike, err := from.Recent(ctx, store.Filter{Fingerprint: fingerprint(data, *past.Result)}, math.MaxInt32)
	if !slices.ContainsFunc(alike, func(stored store.Summary) bool { return stored.Seed == past.Header.Seed }) {
		return err
	}
	return errors.Join(errStored, os.Remove(path), os.Remove(seatingOf(path)))
}
