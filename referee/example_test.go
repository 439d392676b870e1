package referee_test

import (
	"context"
	"fmt"
	"log"

	"github.com/agon/agon/players"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/gopher"
	"github.com/agon/agon/rules/hex"
)

// firstMove is a whole strategy: it plays the first legal move.
func firstMove() players.Player {
	return players.Strategy{New: func(players.Start, rules.Options) (players.Mover, error) {
		return players.MoverFunc(func(_ context.Context, turn players.Turn) rules.Action {
			return turn.Observation.(*hex.Position).Legal[0]
		}), nil
	}}.Player(nil)
}

func ExamplePlay() {
	result, err := referee.Play(context.Background(), referee.Config{
		Game: gopher.Game(), Options: rules.Options{"size": 3},
		Seats: []referee.Seat{{Name: "Ada", Player: firstMove()}, {Name: "Bo", Player: firstMove()}},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, seat := range result.Seats {
		fmt.Println(seat.Name, "has rank", seat.Rank)
	}
	// Output:
	// Ada has rank 2
	// Bo has rank 1
}

// A seat with no player is played by hand.
func ExampleMatch_Step() {
	match, err := referee.New(referee.Config{
		Game: gopher.Game(), Options: rules.Options{"size": 3},
		Seats: []referee.Seat{{Name: "me"}, {Name: "Bo", Player: firstMove()}},
	})
	if err != nil {
		log.Fatal(err)
	}
	defer match.Close()
	result, err := match.Begin(context.Background())
	for result == nil && err == nil {
		mine := map[int]rules.Action{}
		if match.Acting()[0] == 0 {
			mine[0] = match.Observe(0).(*hex.Position).Legal[0]
		}
		result, err = match.Step(mine)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("my rank is", result.Seats[0].Rank)
	// Output: my rank is 2
}
