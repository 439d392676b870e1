package gnd

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/rules/hex"
)

// Games gives the names of the games, each at its number in the protocol.
func Games() []string { return []string{"gopher", "dodo"} }

// statusIllegal makes the client ask its strategy again.
const statusIllegal = 310

// A refusal is an error with its HTTP status. The client prints the text.
type refusal struct {
	status int
	reason string
}

func (r *refusal) Error() string { return r.reason }

func refuse(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

// A request is the body of every call, with the fields that it does not use empty.
type request struct {
	Token         string
	PossibleGames []int
	ID            int64 `json:"Id"`
	Members       string
	Password      string
	Action        []string
}

func readRequest(body io.Reader, limit int) (request, error) {
	data, err := io.ReadAll(io.LimitReader(body, int64(limit)+1))
	if err != nil {
		return request{}, refuse(http.StatusBadRequest, "the body did not arrive whole; send the request again")
	}
	if len(data) > limit {
		return request{}, refuse(http.StatusRequestEntityTooLarge, "%v", text.Exceeded("the body", "line", limit))
	}
	var read *request
	err = json.Unmarshal(data, &read)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return request{}, refuse(http.StatusBadRequest, "%s must be %s", mismatch.Field, fieldForm(mismatch.Field))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return request{}, refuse(http.StatusBadRequest, "the body is not JSON: %v at byte %d", syntax, syntax.Offset)
	}
	if err != nil || read == nil {
		return request{}, refuse(http.StatusBadRequest, "the body must be a JSON object, as gndclient.py sends")
	}
	return *read, nil
}

func fieldForm(field string) string {
	switch field {
	case "Id":
		return "a whole number"
	case "PossibleGames":
		return "a list of numbers: 0 for Gopher, 1 for Dodo"
	case "Action":
		return `a list of strings, such as ["(0, 1)"]`
	}
	return "a string"
}

// games gives the names of the games that the client offers to play.
func (r request) games() ([]string, error) {
	var names []string
	for _, number := range r.PossibleGames {
		if number < 0 || number >= len(Games()) {
			return nil, refuse(http.StatusBadRequest, "PossibleGames holds %d; write 0 for Gopher and 1 for Dodo", number)
		}
		if name := Games()[number]; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if names == nil {
		return nil, refuse(http.StatusBadRequest, "PossibleGames is empty; list 0 for Gopher, 1 for Dodo, or both")
	}
	return names, nil
}

// move reads ["(q, r)"] or ["(q, r)", "(q, r)"].
func (r request) move() (hex.Move, error) {
	written := strings.Join(r.Action, ">")
	moves, err := hex.ParseMoves(text.Shorten(written, 80))
	if err != nil || len(moves) != 1 || moves[0].Places() != (len(r.Action) == 1) {
		return hex.Move{}, fmt.Errorf(`the action %s is not ["(q, r)"] or ["(q, r)", "(q, r)"] with two different cells`,
			text.Quote(strings.Join(r.Action, ", ")))
	}
	return moves[0], nil
}

// A position is the answer to /start and /play. Colours count from 1.
type position struct {
	Game       int
	Player     int
	Clocktime  int
	MatchToken string
	Grid       grid
	Finished   bool
	Winner     int
	FinalScore int
}

type grid struct {
	Size int
	Grid map[string]int // every cell, keyed by a Python tuple
}

// showing gives the position with a board and a clock filled in.
func (p position) showing(board *hex.Position, clock time.Duration) *position {
	p.Clocktime = int(max(clock, 0) / time.Second)
	p.Grid = grid{Size: board.Size, Grid: map[string]int{}}
	for _, cell := range hex.Cells(board.Size) {
		p.Grid.Grid[fmt.Sprintf("(%d, %d)", cell.Q, cell.R)] = board.Owner(cell) + 1
	}
	if board.Winner != hex.Nobody {
		p.Finished, p.Winner, p.FinalScore = true, board.Winner+1, 1-2*board.Winner
	}
	return &p
}
