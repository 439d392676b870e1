package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/referee/record"
)

const (
	maxJobs = 1024
	// lookAhead is how many matches for each job may finish behind a slow one.
	lookAhead = 64
)

// A series is the matches of one `agon run`.
type series struct {
	*matchFlags
	plan        seats.Plan
	opener      *seats.Opener
	firstSeed   uint64
	games, jobs int
	rotate      bool
	store       *store.Store // nil unless --store is given
}

func (a *app) runCommand() *cobra.Command {
	var (
		s              series
		asJSON, stored bool
	)
	command := &cobra.Command{
		Use:     "run GAME SEAT...",
		Short:   "Play matches with no screen",
		GroupID: groupPlay,
		Example: `  agon run gopher best random
  agon run poker best EVBot 'exec:python3 bot.py' --games 100 --rotate
  agon run lighthouses --map island.txt --bots 'python3 randbot.py' ./mybot`,
		RunE: func(command *cobra.Command, args []string) error {
			if err := a.planSeries(&s, args); err != nil {
				return err
			}
			defer s.opener.Close()
			if stored {
				var err error
				if s.store, err = store.OpenHome(command.Context()); err != nil {
					return err
				}
				defer s.store.Close()
			}
			report := a.newRunReport(&s, asJSON)
			defer report.clearProgress()
			if err := s.play(command.Context(), report.add); err != nil {
				return err
			}
			return report.finish()
		},
	}
	s.matchFlags = a.addMatchFlags(command)
	s.addForkFlags()
	flags := command.Flags()
	flags.IntVar(&s.games, "games", 1, "play `N` matches, counting the seed up")
	flags.IntVar(&s.jobs, "jobs", 1, "play `N` matches at a time")
	flags.BoolVar(&s.rotate, "rotate", false, "turn the seats by one after each match")
	flags.BoolVar(&asJSON, "json", false, "print a line of JSON for each match")
	flags.BoolVar(&stored, "store", false, "keep the matches in the store, for the app's history and agon ratings")
	markSettings(flags, "jobs")
	return command
}

func (a *app) planSeries(s *series, args []string) (err error) {
	if s.games < 1 {
		return badInputf("--games must be at least 1")
	}
	if s.jobs < 1 || s.jobs > maxJobs {
		return badInputf("--jobs must be from 1 to %d", maxJobs)
	}
	if s.mapFile != "" && len(args) == 1 && len(s.bots) == 0 {
		args = append(args, "random") // as the fork does
	}
	if s.plan, err = a.plan(s.matchFlags, args); err != nil {
		return err
	}
	if game := s.plan.Game; len(s.plan.Seats) == 0 {
		return badInputf("name the %s seats of %s, as in: agon run %s best%s",
			game.Seats, game.Name, game.Name, strings.Repeat(" random", game.Seats.Default-1))
	}
	s.opener, s.firstSeed, s.jobs = a.opener(s.matchFlags), s.seed(), min(s.jobs, s.games)
	return nil
}

// play reports each result in match order, and holds only a few at a time.
func (s *series) play(ctx context.Context, report func(number int, result referee.Result) error) error {
	type job struct {
		number int
		result chan referee.Result
	}
	group, ctx := errgroup.WithContext(ctx)
	waiting, inOrder := make(chan job, s.jobs*lookAhead), make(chan job, s.jobs*lookAhead)
	group.Go(func() error {
		defer close(waiting)
		defer close(inOrder)
		for number := range s.games {
			next := job{number, make(chan referee.Result, 1)}
			for _, queue := range []chan job{inOrder, waiting} {
				select {
				case queue <- next:
				case <-ctx.Done():
					return ctx.Err()
				}
			}
		}
		return nil
	})
	for range s.jobs {
		group.Go(func() error {
			for next := range waiting {
				result, err := s.playOne(ctx, next.number)
				if err != nil {
					return err
				}
				next.result <- result
			}
			return nil
		})
	}
	group.Go(func() error {
		for next := range inOrder {
			result, done := await(ctx, next.result)
			if !done {
				return ctx.Err()
			}
			if err := report(next.number, result); err != nil {
				return err
			}
		}
		return nil
	})
	return group.Wait()
}

// await prefers a value to the context's end, so that no finished match is lost.
func await[T any](ctx context.Context, from <-chan T) (value T, ok bool) {
	select {
	case value = <-from:
		return value, true
	case <-ctx.Done():
	}
	select {
	case value = <-from:
		return value, true
	default:
		return value, false
	}
}

// turn is how far the seats of a match are rotated.
func (s *series) turn(number int) int {
	if s.rotate {
		return number
	}
	return 0
}

func (s *series) playOne(ctx context.Context, number int) (referee.Result, error) {
	config, err := s.opener.Match(s.plan.Rotated(s.turn(number)), s.firstSeed+uint64(number))
	if err != nil {
		return referee.Result{}, badInput(err)
	}
	config.Threads = runtime.GOMAXPROCS(0) / s.jobs
	finish, err := s.files(number).Keep(&config)
	if err != nil {
		return referee.Result{}, badInput(err)
	}
	var kept *record.Buffer
	if s.store != nil {
		kept = record.NewBuffer()
		config.Observers = append(config.Observers, kept)
	}
	match, err := referee.New(config)
	if err != nil {
		return referee.Result{}, errors.Join(badInput(err), finish(nil))
	}
	result, err := match.Run(ctx)
	if err = cmp.Or(err, finish(match)); err != nil || kept == nil {
		return result, err
	}
	played := store.NewPlayed(store.FromRun, kept.Header, result, kept.Bytes())
	played.Rated = true
	_, err = s.store.Save(context.WithoutCancel(ctx), played)
	return result, cmp.Or(kept.Err(), err)
}

// files numbers each match's files when there are several, or when --record names a folder.
func (s *series) files(number int) record.Files {
	files := record.Files{Record: s.record, Logs: s.logs}
	if s.record == "" && s.logs == "" {
		return files
	}
	name := fmt.Sprintf("%s-%0*d", s.plan.Game.Name, max(4, len(strconv.Itoa(s.games))), number+1)
	if s.record != "" && (s.games > 1 || isFolder(s.record)) {
		files.Record = filepath.Join(s.record, name+".jsonl.gz")
	}
	if s.logs != "" && s.games > 1 {
		files.Logs = filepath.Join(s.logs, name)
	}
	return files
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() || os.IsPathSeparator(path[len(path)-1])
}
