package seats

import (
	"cmp"
	"time"

	"github.com/agon/agon/internal/net/gnd"
	"github.com/agon/agon/internal/net/tcp"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/players"
)

// GNDPort is where gnd seats join by default.
const GNDPort = "8080"

func openGND(o *Opener, _ Spec) (players.Player, error) {
	server, err := share(o, GND, func() (*gnd.Server, error) {
		address, err := tcp.ListenAddress(cmp.Or(o.GND, GNDPort))
		if err != nil {
			return nil, text.Settingf("gnd address", "%w", err)
		}
		return gnd.NewServer(gnd.Config{Address: address, MaxBody: o.Limits.Line()}), nil
	})
	if err != nil {
		return nil, err
	}
	var wait time.Duration
	if o.Unattended {
		wait = unattendedWait
	}
	return server.Seat(wait, func(start players.Start, url string) {
		o.notify("Seat %d (%s) is open. Point a course client that plays %s at %s",
			start.Seat, start.Names[start.Seat], start.Game.Title, url)
	}), nil
}
