package cli

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/agon/agon/net/wire"
)

// addScreens makes the root command open the app, and adds play and replay.
func (a *app) addScreens(*cobra.Command) {}

// playAsPerson plays one match for `agon bot human`. The bot's Seat gives the
// name and a nil player, and its Log writes to stderr: replace both.
func (a *app) playAsPerson(context.Context, wire.Bot, io.ReadWriter) error {
	return errors.ErrUnsupported
}
