package starter_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/agon/agon/internal/author/starter"
	"github.com/agon/agon/internal/games"
	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/internal/testing/agontest"
	"github.com/agon/agon/referee"
)

func TestEachKitPassesItsChecksAndBeatsRandom(t *testing.T) {
	// Short matches keep this quick, and hex games need more of them to tell.
	trials := map[string][]string{
		"poker": {"rounds=200", "3"}, "gopher": {"size=6", "7"}, "dodo": {"size=4", "5"},
		"life": {"iterations=1000", "1"}, "lighthouses": {"rounds=300", "1"}, "halite": {"episodeSteps=150", "1"},
	}
	for _, language := range starter.Languages() {
		for _, game := range games.Catalog().With(func(game catalog.Game) bool { return trials[game.Name] != nil }) {
			t.Run(language+"/"+game.Name, func(t *testing.T) {
				t.Parallel()
				agontest.Program(t, map[string]string{"python": "python3", "go": "go", "js": "node"}[language])
				folder := filepath.Join(t.TempDir(), "mon bot", "Zoë")
				agontest.MustRun(t, "new", game.Name, folder, "--lang", language)
				shared := []string{"--players", filepath.Join(folder, "players.yaml"), "--seed", "1", "--move-time", "2m", "--set", trials[game.Name][0]}

				checked := agontest.Run(t, agontest.Command(t, append([]string{"check", game.Name, "Zoë"}, shared...)...))
				if checked.Status != 0 {
					t.Fatal(checked.Stdout, checked.Stderr)
				}
				lead := 0
				for line := range strings.Lines(agontest.MustRun(t, append(shared, "run", "--lineup", "watch", "--json", "--games", trials[game.Name][1])...)) {
					var result referee.Result
					if err := json.Unmarshal([]byte(line), &result); err != nil {
						t.Fatal(err)
					}
					if lead--; result.Seats[0].Rank == 1 {
						lead += 2
					}
				}
				if lead <= 0 {
					t.Errorf("it came first in no more than half of its matches")
				}
				if language == "go" {
					vet := exec.Command("go", "vet", ".")
					if vet.Dir = folder; agontest.Run(t, vet).Status != 0 {
						t.Error("go vet objects to it")
					}
				}
			})
		}
	}
}

func TestAKitReplacesNoFile(t *testing.T) {
	folder := t.TempDir()
	mine := filepath.Join(folder, "bot.py")
	if err := os.WriteFile(mine, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := starter.Write(games.Catalog()[0], "Python", folder)
	files, _ := os.ReadDir(folder)
	if kept, _ := os.ReadFile(mine); err == nil || string(kept) != "mine" || len(files) != 1 {
		t.Errorf("got %v, and the folder holds %v", err, files)
	}
}
