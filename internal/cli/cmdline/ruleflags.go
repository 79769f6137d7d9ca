package cmdline

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/game"
)

// AddRuleFlags gives a command one flag for each option of the rules, but for those excepted.
func AddRuleFlags(cmd *cobra.Command, except ...string) {
	for _, option := range game.Options() {
		if slices.Contains(except, option.Name) {
			continue
		}
		help := option.Help
		if option.Values != nil {
			help += ": " + strings.Join(option.Values, ", ")
		}
		cmd.Flags().String(option.Name, "", help)
		CompleteWith(cmd, option.Name, option.Values...)
		SetApart(cmd, "Variants of the rules", option.Name)
	}
}

// FirstRuleGiven returns the first option of the rules that is on the command line, or "".
func FirstRuleGiven(cmd *cobra.Command) string {
	for _, option := range game.Options() {
		if cmd.Flags().Changed(option.Name) {
			return option.Name
		}
	}
	return ""
}

// ApplyRuleFlags returns rules with the options given on the command line set.
func ApplyRuleFlags(cmd *cobra.Command, rules game.Rules) (game.Rules, error) {
	for _, option := range game.Options() {
		if flag := cmd.Flag(option.Name); flag != nil && flag.Changed {
			if err := rules.Set(option.Name, flag.Value.String()); err != nil {
				return rules, err
			}
		}
	}
	return rules, nil
}
