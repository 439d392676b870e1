package cli

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/agon/agon/internal/match"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/referee"
)

const (
	progressEvery = 200 * time.Millisecond
	// loudOuts is how many seats put out are each reported, before only the totals tell.
	loudOuts = 10
)

// A runReport prints results on stdout and progress on stderr.
type runReport struct {
	*app
	series *match.Series
	asJSON bool
	totals []seatTotal // in the order that the seats were given
	outs   int

	showProgress, progressShown bool
	began, lastProgress         time.Time
}

type seatTotal struct {
	name                        string
	wins, ranks, scored, faults int
	outs                        int
	score                       float64
}

func (a *app) newRunReport(s *match.Series, asJSON bool) *runReport {
	now := time.Now()
	return &runReport{
		app: a, series: s, asJSON: asJSON, totals: make([]seatTotal, len(s.Plan.Seats)),
		showProgress: isTerminal(a.stderr) && (!asJSON || !isTerminal(a.stdout)), began: now, lastProgress: now,
	}
}

func (r *runReport) add(number int, result referee.Result) error {
	if r.series.Games > 1 {
		r.tally(number, result)
		r.progress(number + 1)
	}
	switch {
	case r.asJSON:
		return json.NewEncoder(r.stdout).Encode(result)
	case r.series.Games == 1:
		return r.printResult(result)
	}
	return nil
}

func (r *runReport) tally(number int, result referee.Result) {
	for i, seat := range result.Seats {
		total := &r.totals[(i+r.series.Turn(number))%len(r.totals)]
		if number == 0 {
			total.name = seat.Name
		}
		total.ranks, total.faults = total.ranks+seat.Rank, total.faults+seat.Faults
		if seat.Rank == 1 {
			total.wins++
		}
		if !seat.Score.None() {
			total.score, total.scored = total.score+float64(seat.Score), total.scored+1
		}
		if seat.Out() {
			total.outs++
			if r.outs++; r.outs <= loudOuts && !r.asJSON {
				r.clearProgress()
				fmt.Fprintf(r.stderr, "seed %d: %s is out (%s): %s\n", result.Seed, seat.Name, seat.Status, seat.Reason)
			}
		}
	}
}

func (r *runReport) progress(done int) {
	if !r.showProgress || time.Since(r.lastProgress) < progressEvery {
		return
	}
	r.lastProgress, r.progressShown = time.Now(), true
	left := time.Duration(float64(time.Since(r.began)) / float64(done) * float64(r.series.Games-done))
	fmt.Fprintf(r.stderr, "\r%d of %d matches, %v left\x1b[K", done, r.series.Games, left.Round(time.Second))
}

func (r *runReport) clearProgress() {
	if r.progressShown {
		r.progressShown = false
		fmt.Fprint(r.stderr, "\r\x1b[K")
	}
}

func (a *app) printResult(result referee.Result) error {
	fmt.Fprintf(a.stdout, "%s, seed %d, %d turns\n\n", result.Game, result.Seed, result.Turns)
	ranked := slices.Clone(result.Seats)
	slices.SortStableFunc(ranked, func(a, b referee.SeatResult) int { return a.Rank - b.Rank })
	table := text.NewTable(">rank", "name", ">score", "status", ">faults")
	for _, seat := range ranked {
		table.Add(strconv.Itoa(seat.Rank), seat.Name, seat.Score.String(), string(seat.Status), strconv.Itoa(seat.Faults))
	}
	err := table.Print(a.stdout)
	for _, seat := range ranked {
		if seat.Reason != "" {
			fmt.Fprintf(a.stdout, "\n%s is out: %s\n", seat.Name, seat.Reason)
		}
	}
	return err
}

func (r *runReport) finish() error {
	r.clearProgress()
	s := r.series
	if r.asJSON || s.Games == 1 {
		return nil
	}
	fmt.Fprintf(r.stdout, "%s, %d matches from seed %d\n\n", s.Plan.Game.Name, s.Games, s.Seed)
	slices.SortStableFunc(r.totals, func(a, b seatTotal) int { return a.ranks - b.ranks })
	table := text.NewTable("name", ">first", ">share", ">mean rank", ">mean score", ">faults", ">out")
	for _, total := range r.totals {
		score := "-"
		if total.scored > 0 {
			score = fmt.Sprintf("%.2f", total.score/float64(total.scored))
		}
		table.Add(total.name, strconv.Itoa(total.wins), fmt.Sprintf("%.1f%%", 100*float64(total.wins)/float64(s.Games)),
			fmt.Sprintf("%.2f", float64(total.ranks)/float64(s.Games)), score, strconv.Itoa(total.faults), strconv.Itoa(total.outs))
	}
	return table.Print(r.stdout)
}
