package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/agon/agon/internal/store"
)

// gndFlags are the part of `agon serve` for the course's clients.
type gndFlags struct {
	address string // "" when --gnd is not given
}

func addGNDFlags(command *cobra.Command) *gndFlags {
	flags := new(gndFlags)
	command.Flags().StringVar(&flags.address, "gnd", "", "serve the Gopher and Dodo course's clients at `ADDR`")
	return flags
}

// serveGND serves until the context ends.
func (a *app) serveGND(context.Context, *gndFlags, *store.Store) error {
	return errors.ErrUnsupported
}
