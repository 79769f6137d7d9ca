package cli

import "github.com/spf13/cobra"

func terminalCommands() []*cobra.Command { return nil }
