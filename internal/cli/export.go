package cli

import "github.com/spf13/cobra"

func (a *app) addExport(*cobra.Command) {}
