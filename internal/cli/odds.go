package cli

import "github.com/spf13/cobra"

func oddsCommands() []*cobra.Command { return nil }
