package hextest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"

	"github.com/agon/agon/rules/hex"
)

// A Student is a client of the course's protocol.
type Student struct {
	URL, Token string
}

// An Answer is what a call came back with.
type Answer struct {
	Status int
	Text   string

	Token, MatchToken       string
	Game, Player, Clocktime int
	Grid                    struct {
		Size int
		Grid map[string]int
	}
	Finished           bool
	Winner, FinalScore int
}

// Post sends any body. A failed connection gives status 0.
func (s *Student) Post(ctx context.Context, path string, body []byte) (answer Answer) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.URL+path, bytes.NewReader(body))
	if err != nil {
		return Answer{Text: err.Error()}
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return Answer{Text: err.Error()}
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode == http.StatusOK {
		err = json.Unmarshal(text, &answer)
	}
	if err != nil {
		return Answer{Text: err.Error()}
	}
	answer.Status, answer.Text = response.StatusCode, string(text)
	return answer
}

// call sends every field, as the course's client does.
func (s *Student) call(ctx context.Context, path string, fields map[string]any) Answer {
	body := map[string]any{"Token": s.Token, "PossibleGames": []int{}, "Id": 0, "Members": "", "Password": "", "Action": []string{}}
	maps.Copy(body, fields)
	encoded, _ := json.Marshal(body)
	return s.Post(ctx, path, encoded)
}

// Register calls /register and keeps the token.
func (s *Student) Register(ctx context.Context, group int, password string, games ...int) Answer {
	answer := s.call(ctx, "/register", map[string]any{"Id": group, "Members": "Ada, Alex", "Password": password, "PossibleGames": games})
	s.Token = answer.Token
	return answer
}

// Start calls /start.
func (s *Student) Start(ctx context.Context) Answer { return s.call(ctx, "/start", nil) }

// Play calls /play.
func (s *Student) Play(ctx context.Context, action ...string) Answer {
	return s.call(ctx, "/play", map[string]any{"Action": action})
}

// Finish plays the first legal move from a position on, and gives the last answer.
func (s *Student) Finish(ctx context.Context, answer Answer) Answer {
	for answer.Status == http.StatusOK && !answer.Finished {
		answer = s.Play(ctx, answer.FirstMove()...)
	}
	return answer
}

// FirstMove gives the first legal move as the protocol writes it.
func (a Answer) FirstMove() []string {
	tuple := func(cell hex.Cell) string { return fmt.Sprintf("(%d, %d)", cell.Q, cell.R) }
	position := &hex.Position{Size: a.Grid.Size, ToMove: a.Player - 1}
	for _, cell := range hex.Cells(a.Grid.Size) {
		if colour := a.Grid.Grid[tuple(cell)]; colour > 0 {
			position.Stones[colour-1] = append(position.Stones[colour-1], cell)
		}
	}
	move := PlainOf([]string{"gopher", "dodo"}[a.Game], position).Legal()[0]
	return slices.Compact([]string{tuple(move.From), tuple(move.To)})
}
