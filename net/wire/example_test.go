package wire_test

import (
	"context"
	"errors"
	"io"
	"log"
	"os"
	"strings"

	"github.com/agon/agon/net/wire"
	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/gopher"
	"github.com/agon/agon/rules/hex"
)

// A program serves its own bot on any stream. With os.Stdin in place of this referee's
// lines, it is a whole exec: seat.
func ExampleBot() {
	firstMove := players.Strategy{New: func(players.Start, rules.Options) (players.Mover, error) {
		return players.MoverFunc(func(_ context.Context, turn players.Turn) rules.Action {
			return turn.Observation.(*hex.Position).Legal[0]
		}), nil
	}}
	bot := wire.Bot{
		Games: []*rules.Game{gopher.Game()},
		Seat:  func(*rules.Game) (players.Player, string, error) { return firstMove.Player(nil), "Ada", nil },
	}
	referee := strings.NewReader(`{"type":"start","protocol":1,"game":"gopher","seat":0,"seats":2,"options":{"size":2}}
{"type":"turn","id":1,"time_ms":1000,"observation":{"size":2,"to_move":0,"red":[],"blue":[],"legal":[{"cell":[-1,-1]},{"cell":[-1,0]},{"cell":[0,-1]},{"cell":[0,0]},{"cell":[0,1]},{"cell":[1,0]},{"cell":[1,1]}]}}
`)
	_, err := bot.Play(context.Background(), struct {
		io.Reader
		io.Writer
	}{referee, os.Stdout})
	if !errors.Is(err, wire.ErrAbandoned) { // these lines stop before the end of the match
		log.Fatal(err)
	}
	// Output:
	// {"name":"Ada"}
	// {"id":1,"action":{"cell":[-1,-1]}}
}
