package cmdline

import (
	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/table/roster"
)

// CompleteWith has the shell offer these values for a flag.
func CompleteWith(cmd *cobra.Command, flag string, values ...string) {
	// It fails only for a flag that does not exist or already has completions.
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

// CompletePlayers is a ValidArgsFunction that offers the built-in strategies.
func CompletePlayers(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var names []cobra.Completion
	for _, entry := range roster.Catalogue() {
		names = append(names, cobra.CompletionWithDesc(entry.Name, entry.Help))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
