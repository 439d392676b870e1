package referee

import (
	"encoding/json"
	"math"
	"time"

	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
)

// An Observer is told what happens, in order, on the referee's goroutine. It
// must return at once and keep nothing that it is passed by pointer. A reader
// that may be slow, such as a screen, takes Snapshots instead.
type Observer interface {
	// Began follows the players' hellos.
	Began(Header)
	// Decided reports a turn's decisions in seat order, once all are in.
	Decided(*Decision)
	// Ended is not called for a match that was abandoned.
	Ended(Result)
}

// A Header is all that a match follows from, but for its decisions.
type Header struct {
	Game    string        `json:"game"`
	Rules   int           `json:"rules"` // the version of the game's rules
	Options rules.Options `json:"options"`
	Seed    uint64        `json:"seed"`
	Seats   []Identity    `json:"seats"`
	Started time.Time     `json:"started,omitzero"`
}

// Identity says who is in a seat.
type Identity struct {
	Name  string `json:"name"`
	Kind  string `json:"kind,omitempty"` // "human", "exec", or a strategy as written
	Color string `json:"color,omitempty"`
}

// Names lists the seats' names.
func (h Header) Names() []string {
	names := make([]string, len(h.Seats))
	for i, seat := range h.Seats {
		names[i] = seat.Name
	}
	return names
}

// A Decision is one seat's part in one turn.
type Decision struct {
	Turn, Seat int // both from 0
	// Action is nil when none came, or none that could be read. Its player may
	// reuse it, so an observer that keeps it copies it through its JSON.
	Action rules.Action
	Took   time.Duration
	// Fault, unless empty, says why the action did not count.
	Fault  players.Status
	Reason string
	Out    bool // the fault put the seat out
	// Private is what only the seat knew as it decided.
	Private []rules.Fact
	// Log is what the bot printed since its last decision.
	Log []string
}

// Stage does to a state what the decision did in its match.
func (d *Decision) Stage(state rules.State) error {
	switch {
	case d.Out:
		state.Forfeit(d.Seat)
	case d.Fault == "":
		return state.Play(d.Seat, d.Action)
	}
	return nil
}

// A Result is how a match ended. Its JSON is what the commands print.
type Result struct {
	Game  string       `json:"game"`
	Seed  uint64       `json:"seed"`
	Turns int          `json:"turns"`
	Seats []SeatResult `json:"seats"`
}

// A SeatResult is how one seat fared.
type SeatResult struct {
	Name   string         `json:"name"`
	Score  Score          `json:"score"`
	Rank   int            `json:"rank"`
	Status players.Status `json:"status"`
	Faults int            `json:"faults"`
	Reason string         `json:"reason,omitempty"`
}

// A Score is a number, or minus infinity for none, which JSON shows as null.
type Score float64

// None reports whether the seat has no score.
func (s Score) None() bool { return math.IsInf(float64(s), -1) }

func (s Score) String() string {
	if s.None() {
		return "-"
	}
	return rules.FormatValue(math.Round(float64(s)*100) / 100)
}

// MarshalJSON writes a number or null.
func (s Score) MarshalJSON() ([]byte, error) {
	if s.None() {
		return []byte("null"), nil
	}
	return json.Marshal(float64(s))
}

// UnmarshalJSON reads a number or null.
func (s *Score) UnmarshalJSON(data []byte) error {
	*s = Score(math.Inf(-1))
	return json.Unmarshal(data, (*float64)(s))
}
