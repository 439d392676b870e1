// Package episode reads and writes Kaggle's Halite episode files.
package episode

import (
	"encoding/json"
	"slices"

	"github.com/agon/agon/players"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/rules"
)

// An entry is one seat's part of one step. Its action is the one that led to
// the step, and only seat 0's observation holds the board.
type entry struct {
	Action      json.RawMessage `json:"action"`
	Reward      referee.Score   `json:"reward"`
	Info        struct{}        `json:"info"`
	Observation json.RawMessage `json:"observation"`
	Status      string          `json:"status"`
}

// Kaggle's statuses.
const (
	active   = "ACTIVE"
	done     = "DONE"
	invalid  = "INVALID"
	failed   = "ERROR"
	timedOut = "TIMEOUT"
)

// faultOf gives the fault that a status stands for, or "".
func faultOf(status string) players.Status {
	return map[string]players.Status{invalid: players.Illegal, failed: players.Crashed, timedOut: players.Timeout}[status]
}

// statusOf gives the status of a seat that has had that fault, or none.
func statusOf(state rules.State, seat int, fault players.Status) string {
	switch {
	case fault == players.Illegal:
		return invalid
	case fault == players.Timeout:
		return timedOut
	case fault != "" && fault != players.OK:
		return failed
	case slices.Contains(state.Acting(), seat):
		return active
	}
	return done
}
