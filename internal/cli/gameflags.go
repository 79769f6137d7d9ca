package cli

import (
	"crypto/rand"
	"encoding/binary"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/roster"
)

// addRuleFlags gives a command one flag for each option of the rules.
func addRuleFlags(cmd *cobra.Command) {
	for _, option := range game.Options() {
		help := option.Help
		if option.Values != nil {
			help += ": " + strings.Join(option.Values, ", ")
		}
		cmd.Flags().String(option.Name, "", help)
		completeWith(cmd, option.Name, option.Values...)
	}
}

// applyRuleFlags returns rules with the options given on the command line set.
func applyRuleFlags(cmd *cobra.Command, rules game.Rules) (game.Rules, error) {
	for _, option := range game.Options() {
		if flag := cmd.Flag(option.Name); flag.Changed {
			if err := rules.Set(option.Name, flag.Value.String()); err != nil {
				return rules, err
			}
		}
	}
	return rules, nil
}

// completeWith has the shell offer these values for a flag.
func completeWith(cmd *cobra.Command, flag string, values ...string) {
	// It fails only for a flag that does not exist or already has completions.
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

// completePlayers is a ValidArgsFunction that offers the built-in strategies.
func completePlayers(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var names []cobra.Completion
	for _, entry := range roster.Catalogue() {
		names = append(names, cobra.CompletionWithDesc(entry.Name, entry.Help))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// seed is the value of --seed: any text, or a fresh one that nobody can guess.
type seed struct{ text string }

func (s *seed) addFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.text, "seed", "", "any number or text, to make the run repeatable (default: a fresh one)")
}

func (s *seed) String() string {
	if s.text == "" {
		s.text = strings.ToLower(rand.Text())
	}
	return s.text
}

func (s *seed) key() game.Key { return game.KeyOf(s.String()) }

// forMap returns the seed of "random:N". That shows in the map's name, so only
// a plain number stands for itself; it tells nothing of any other seed.
func (s *seed) forMap() uint64 {
	if n, err := strconv.ParseUint(s.String(), 10, 64); err == nil {
		return n
	}
	key := s.key().Derive("map", 0)
	return uint64(binary.LittleEndian.Uint32(key[:]))
}
