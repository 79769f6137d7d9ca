package cli

import "github.com/spf13/cobra"

func mapCommands() []*cobra.Command { return nil }
