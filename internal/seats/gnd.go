package seats

import (
	"errors"

	"github.com/agon/agon/players"
)

func openGND(*Opener, Spec) (players.Player, error) {
	return nil, errors.ErrUnsupported
}
