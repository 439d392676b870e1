package seats

import (
	"github.com/agon/agon/players"
	"github.com/agon/agon/players/contest"
)

func openContest(o *Opener, spec Spec) (players.Player, error) {
	command, err := spec.command()
	return contest.NewPlayer(command, o.Limits), err
}
