package seats

import (
	"errors"

	"github.com/agon/agon/players"
)

func openCholerama(*Opener, Spec) (players.Player, error) {
	return nil, errors.ErrUnsupported
}
