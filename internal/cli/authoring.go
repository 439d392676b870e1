package cli

import "github.com/spf13/cobra"

func (a *app) addAuthoring(*cobra.Command) {}
