package cli

import "github.com/spf13/cobra"

func botCommands() []*cobra.Command { return nil }
