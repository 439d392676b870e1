package standings

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/agon/agon/internal/contest/schedule"
	"github.com/agon/agon/internal/contest/tournament"
	"github.com/agon/agon/internal/games"
	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/internal/testing/agontest"
	"github.com/agon/agon/internal/testing/boardtest"
	"github.com/agon/agon/internal/tui/screen"
	"github.com/agon/agon/limits"
	"github.com/agon/agon/rules"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// cup gives a stored tournament that has not begun, and a way to play it.
func cup(t *testing.T, entrants int) (viewed *tournament.Tournament, play func()) {
	d := tournament.Definition{Name: "cup", Game: "poker", RulesVersion: must(games.Catalog().Find("poker")).Version, Options: rules.Options{"rounds": 3}}
	d.Rules = schedule.Rules{Format: schedule.Swiss, Seats: 2, Rounds: 2, Seed: 1}
	for i := range entrants {
		spec := seats.Spec{Name: fmt.Sprint("山田 ", i), Named: true, Kind: seats.Builtin, Target: []string{"EVBot", "random", "Observer"}[i%3]}
		if i == 1 {
			spec.Kind, spec.Target = seats.Exec, "./private-path"
		}
		d.Entrants = append(d.Entrants, tournament.Entrant{Spec: spec})
	}
	stored := must(store.Open(t.Context(), t.TempDir()))
	t.Cleanup(func() { _ = stored.Close() })
	must(stored.CreateTournament(t.Context(), store.Tournament{Name: d.Name}, must(json.Marshal(d))))
	return must(tournament.Load(t.Context(), stored, "cup")), func() {
		local := tournament.NewLocal(must(d.Settle(games.Catalog(), limits.Input{})), tournament.LocalConfig{Opener: &seats.Opener{}})
		if err := must(tournament.Load(t.Context(), stored, "cup")).Run(t.Context(), local, func(store.Summary) error { return nil }); err != nil {
			t.Fatal(err)
		}
	}
}

func shows(t *testing.T, s screen.Screen, width, height int, texts ...string) string {
	t.Helper()
	view := ansi.Strip(s.View(boardtest.Themes()[0], width, height))
	for _, text := range texts {
		if !strings.Contains(view, text) {
			t.Fatalf("no %q in\n%s", text, view)
		}
	}
	return view
}

func press(s screen.Screen, key string) tea.Cmd { return s.Update(boardtest.Key(key)) }

func TestAVisitorFollowsAnotherProcessAndSeesNoReasons(t *testing.T) {
	viewed, play := cup(t, 41)
	s := New(t.Context(), Config{Tournament: viewed, Every: time.Nanosecond})
	shows(t, s, 80, 24, "0 of 80 matches", "No match has begun yet", "1 to 13 of 41")
	play()
	s.Update(s.Init()())
	shows(t, s, 80, 24, "finished", "★", "Forfeits", "Byes")
	press(s, "left")
	if view := shows(t, s, 80, 24, "40 to 41 of 41"); strings.Contains(view, "private-path") || strings.Contains(view, "watch") {
		t.Errorf("a visitor sees too much:\n%s", view)
	}
	press(s, "tab")
	shows(t, s, 80, 24, "Cross-table")
	seen := ""
	for range s.(*model).pages {
		press(s, "right")
		seen += shows(t, s, 80, 24)
	}
	if diagonal := strings.Count(seen, "╲"); diagonal < 41 {
		t.Errorf("the pages show only %d rows' own columns", diagonal)
	}
}

func TestEveryWindowIsFilledExactly(t *testing.T) {
	news := func() []string { return []string{"a \x1b[2Jbot's\nwords", strings.Repeat("long ", 80)} }
	for _, entrants := range []int{2, 9, 41} {
		viewed, play := cup(t, entrants)
		play()
		if err := viewed.Refresh(t.Context()); err != nil {
			t.Fatal(err)
		}
		s := New(t.Context(), Config{Tournament: viewed, Games: games.Catalog(), Organiser: &Organiser{News: news, WorkerCommand: "agon worker"}})
		for state := range 4 {
			s.(*model).crossed, s.(*model).mode = state == 1, []mode{showing, showing, confirming, inviting}[state]
			for _, theme := range boardtest.Themes()[:agontest.Scale(len(boardtest.Themes()), 1)] {
				for _, size := range [][2]int{{1, 1}, {7, 3}, {20, 8}, {40, 12}, {80, 24}, {120, 10}, {160, 48}} {
					view := s.View(theme, size[0], size[1])
					if boardtest.CheckSize(t, view, size[0], size[1]); strings.Contains(view, "\x1b[2J") {
						t.Fatal("a bot's escape code reached the screen")
					}
				}
			}
		}
		if s.(*model).mode = showing; entrants < 10 {
			shows(t, s, 160, 48, "Standings", "Cross-table", "Matches", "News")
		}
	}
}
