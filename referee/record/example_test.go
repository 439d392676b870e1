package record_test

import (
	"context"
	"fmt"
	"log"

	"github.com/agon/agon/limits"
	"github.com/agon/agon/referee/record"
	"github.com/agon/agon/rules/gopher"
)

func ExampleOpen() {
	data, err := record.Load("testdata/format1/gopher.jsonl.gz", limits.Input{})
	if err != nil {
		log.Fatal(err)
	}
	stored, err := record.Parse(data, limits.Input{})
	if err != nil {
		log.Fatal(err)
	}
	replay, err := record.Open(context.Background(), stored, gopher.Game(), limits.Input{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the first move is", replay.In(0)[0].Action)
	fmt.Println("the scores are", replay.At(replay.Turns).Scores())
	// Output:
	// the first move is -2,1
	// the scores are [1 0]
}
