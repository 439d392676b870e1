package seats

import (
	"errors"

	"github.com/agon/agon/players"
)

func openKaggle(*Opener, Spec) (players.Player, error) {
	return nil, errors.ErrUnsupported
}
