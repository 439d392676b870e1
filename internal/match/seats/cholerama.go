package seats

import (
	"github.com/agon/agon/internal/programs/cholerama"
	"github.com/agon/agon/internal/programs/process"
	"github.com/agon/agon/players"
)

func openCholerama(o *Opener, spec Spec) (players.Player, error) {
	return cholerama.Adapt(o.piped(func(players.Start) (process.Command, error) {
		command, err := cholerama.Command(o.Python, spec.Path())
		return spec.confine(command), err
	})), nil
}
