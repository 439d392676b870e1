package seats

import (
	"github.com/agon/agon/players"
	"github.com/agon/agon/players/cholerama"
	"github.com/agon/agon/players/process"
)

func openCholerama(o *Opener, spec Spec) (players.Player, error) {
	return cholerama.Adapt(o.piped(func(players.Start) (process.Command, error) {
		command, err := cholerama.Command(o.Python, spec.Path())
		return spec.confine(command), err
	})), nil
}
