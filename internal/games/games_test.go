package games_test

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/agon/agon/internal/games"
	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/internal/match/lineup"
	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/limits"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/referee/record"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/rulestest"
	"github.com/agon/agon/tui/board"
)

func TestEveryListedGameIsComplete(t *testing.T) {
	for _, game := range games.Catalog() {
		if game.Title == "" || game.Summary == "" || game.Credit == "" || game.Rules == "" || !game.Seats.Allow(game.Seats.Default) {
			t.Errorf("%s lacks a title, summary, credit, rules or usual number of seats", game.Name)
		}
		for _, name := range []string{"random", "easy", "medium", "hard", "best"} {
			if _, found := game.Strategy(name); !found {
				t.Errorf("%s has no %s", game.Name, name)
			}
		}
		if kit := game.Board; kit.New == nil || kit.Scenes == nil {
			t.Errorf("%s has no board", game.Name)
		}
	}
}

func TestANewGameConforms(t *testing.T) {
	rulestest.Run(t, rulestest.Suite{Game: nimGame(), Strategy: nimStrategies()[0], Illegal: []string{`{"take":4}`, `{}`}, Matches: 12})
}

func TestANewGameIsSeatedRefereedAndRecorded(t *testing.T) {
	nim := catalog.Game{Game: nimGame(), Strategies: nimStrategies()}
	roster, err := seats.NewRoster(&lineup.File{}, append(games.Catalog(), nim), limits.Input{})
	if err != nil {
		t.Fatal(err)
	}
	for stones, winner := range map[int]int{21: 0, 20: 1} {
		plan, err := roster.Plan("nim", []string{"best", "best"}, map[string]any{"stones": stones})
		if err != nil {
			t.Fatal(err)
		}
		config, _ := new(seats.Opener).Match(plan, 1)
		kept := record.NewBuffer()
		config.Observers = []referee.Observer{kept}
		if result, err := referee.Play(t.Context(), config); err != nil || result.Seats[winner].Score != 1 {
			t.Fatalf("with %d stones: %+v, %v", stones, result, err)
		}
		stored, err := record.Parse(kept.Bytes(), limits.Input{})
		if err == nil {
			err = record.Verify(t.Context(), stored, nim.Game, limits.Input{})
		}
		if err != nil {
			t.Error(err)
		}
	}
}

func TestANewGameIsPlayedOnItsBoard(t *testing.T) {
	state, _ := nimGame().Start(rules.Config{Names: []string{"Ada", "Bo"}})
	shown := nimKit().New(board.Match{Game: nimGame()})
	shown.Show(board.Frame{Scene: state.Scene(rules.Seated(0)), Ask: &board.Ask{}})
	if err := state.Play(0, shown.Update(tea.KeyPressMsg{Code: '3', Text: "3"}).Action); err != nil {
		t.Fatal(err)
	}
	state.Advance()
	shown.Show(board.Frame{Scene: state.Scene(rules.Public())})
	if view := shown.View(nil, 80, 22); !strings.Contains(view, "18 stones") || lipgloss.Width(view) != 80 || lipgloss.Height(view) != 22 {
		t.Errorf("the board shows:\n%s", view)
	}
}
