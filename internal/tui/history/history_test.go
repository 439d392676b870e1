package history

import (
	"fmt"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/internal/testing/boardtest"
)

func TestOlderMatchesAreReadOnDemand(t *testing.T) {
	db, err := store.Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	for number := range batch + 5 {
		played := store.Played{Summary: store.Summary{Source: store.FromApp, Game: "gopher", Seats: make([]store.Seat, 1)}, Record: []byte("{}")}
		played.Seats[0].Name, played.Seats[0].Rank = fmt.Sprintf("bot%03d", number), 1
		if number == 2 {
			played.Game = "dodo"
		}
		if _, err := db.Save(t.Context(), played); err != nil {
			t.Fatal(err)
		}
	}
	var opened string
	s := New(t.Context(), Config{Games: []string{"dodo", "gopher"}, Recent: db.Recent, Open: func(match store.Summary) tea.Cmd {
		opened = match.Seats[0].Name
		return nil
	}})
	s.Update(s.Init()())
	press := func(keys ...tea.KeyPressMsg) string {
		for _, key := range keys {
			for cmd := s.Update(key); cmd != nil; {
				cmd = s.Update(cmd())
			}
		}
		return ansi.Strip(s.View(boardtest.Themes()[0], 80, 24))
	}
	end := tea.KeyPressMsg{Code: tea.KeyEnd}
	if press(end, end, boardtest.Key("enter")); opened != "bot000" {
		t.Errorf("the last row is %q, want the oldest match", opened)
	}
	if view := press(boardtest.Key("tab")); strings.Count(view, "bot") != 1 || !strings.Contains(view, "bot002") {
		t.Errorf("filtered by game:\n%s", view)
	}
}
