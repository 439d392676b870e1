package boardtest

import (
	"math/rand/v2"
	"testing"

	"github.com/agon/agon/rules"
	"github.com/agon/agon/tui/board"
)

// Monkey seats a person everywhere, who presses the board's keys, clicks and
// resizes at random. It fails if the rules refuse an action, or if none comes.
func Monkey(t *testing.T, b board.Board, state rules.State, seats []board.Seat, turns int) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	const firstID = 1000 // clear of any that the board has seen
	for turn := 0; turn < turns && !state.Over(); turn++ {
		for _, seat := range state.Acting() {
			b.Show(Asking(t, state, seats, seat, firstID+turn*len(seats)+seat))
			action := fumble(t, b, random)
			if err := state.Play(seat, action); err != nil {
				t.Fatalf("turn %d: %+v was refused: %v", turn, action, err)
			}
		}
		state.Advance()
	}
}

func fumble(t *testing.T, b board.Board, random *rand.Rand) (action rules.Action) {
	t.Helper()
	const patience = 1000
	themes := Themes()
	for range patience {
		switch keys := b.Keys(); random.IntN(8) {
		case 0:
			width, height := random.IntN(90), random.IntN(26)
			CheckSize(t, b.View(themes[random.IntN(len(themes))], width, height), width, height)
		case 1, 2:
			action = Click(b, random.IntN(92)-1, random.IntN(28)-1)
		default:
			names := keys[random.IntN(len(keys))].Keys()
			action = Press(b, names[random.IntN(len(names))])
		}
		if action != nil {
			return action
		}
	}
	t.Fatalf("%d inputs gave no action:\n%s", patience, Plain(b, 80, 22))
	return nil
}
