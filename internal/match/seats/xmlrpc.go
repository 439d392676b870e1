package seats

import (
	"strings"

	"github.com/agon/agon/internal/net/tcp"
	"github.com/agon/agon/internal/net/xmlrpc"
	"github.com/agon/agon/players"
)

func openXMLRPC(o *Opener, spec Spec) (players.Player, error) {
	// The original allows, and ignores, a name in front: ann@host:port.
	address, err := tcp.Address(spec.Target[strings.LastIndex(spec.Target, "@")+1:])
	return xmlrpc.NewPlayer(address, o.Limits), err
}
