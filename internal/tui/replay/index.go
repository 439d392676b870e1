package replay

import (
	"slices"
	"sort"

	"github.com/agon/agon/referee"
	"github.com/agon/agon/referee/record"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/tui/board"
)

// An index finds each seat's part in a record.
type index struct {
	replay *record.Replay
	// decided holds each seat's decisions, and logged those with a log or a fault.
	decided, logged [][]*referee.Decision
	faults          []int // turns, rising
}

func newIndex(replay *record.Replay) index {
	seats := len(replay.Header.Seats)
	x := index{replay: replay, decided: make([][]*referee.Decision, seats), logged: make([][]*referee.Decision, seats)}
	for i := range replay.Decisions {
		d := &replay.Decisions[i]
		x.decided[d.Seat] = append(x.decided[d.Seat], d)
		if len(d.Log) > 0 || d.Fault != "" {
			x.logged[d.Seat] = append(x.logged[d.Seat], d)
		}
		if d.Fault != "" {
			x.faults = append(x.faults, d.Turn)
		}
	}
	x.faults = slices.Compact(x.faults)
	return x
}

func before(decisions []*referee.Decision, turn int) []*referee.Decision {
	return decisions[:sort.Search(len(decisions), func(i int) bool { return decisions[i].Turn >= turn })]
}

// latest gives a seat's last decision before a turn, or nil.
func (x index) latest(seat, turn int) *referee.Decision {
	if earlier := before(x.decided[seat], turn); len(earlier) > 0 {
		return earlier[len(earlier)-1]
	}
	return nil
}

func (x index) seatsAt(turn int) []board.Seat {
	seats := make([]board.Seat, len(x.decided))
	for i, who := range x.replay.Header.Seats {
		seats[i] = board.Seat{Name: who.Name, Color: board.ParseColor(who.Color), Clock: rules.NoClock}
		if d := x.latest(i, turn); d != nil && d.Out {
			seats[i].Status = d.Fault
		}
		if result := x.replay.Result; result != nil && turn == x.replay.Turns {
			seats[i].Rank = result.Seats[i].Rank
		}
	}
	return seats
}
