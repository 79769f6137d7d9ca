package cmdline

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/roster"
)

// AddRuleFlags gives a command one flag for each option of the rules.
func AddRuleFlags(cmd *cobra.Command) {
	for _, option := range game.Options() {
		help := option.Help
		if option.Values != nil {
			help += ": " + strings.Join(option.Values, ", ")
		}
		cmd.Flags().String(option.Name, "", help)
		CompleteWith(cmd, option.Name, option.Values...)
	}
}

// ApplyRuleFlags returns rules with the options given on the command line set.
func ApplyRuleFlags(cmd *cobra.Command, rules game.Rules) (game.Rules, error) {
	for _, option := range game.Options() {
		if flag := cmd.Flag(option.Name); flag.Changed {
			if err := rules.Set(option.Name, flag.Value.String()); err != nil {
				return rules, err
			}
		}
	}
	return rules, nil
}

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
