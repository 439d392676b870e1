package seats

import (
	"github.com/agon/agon/internal/programs/contest"
	"github.com/agon/agon/players"
)

func openContest(o *Opener, spec Spec) (players.Player, error) {
	command, err := spec.command()
	return contest.NewPlayer(command, o.Limits), err
}
