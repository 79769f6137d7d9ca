package cli

import (
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sortie/sortie/internal/testing/testenv"
)

func eachCommand(cmd *cobra.Command, visit func(*cobra.Command)) {
	visit(cmd)
	for _, sub := range cmd.Commands() {
		eachCommand(sub, visit)
	}
}

func TestCommandsAndFlagsKeepTheirPromises(t *testing.T) {
	var offered []string
	eachCommand(newRoot(), func(cmd *cobra.Command) {
		offered = append(offered, cmd.CommandPath())
		for _, alias := range cmd.Aliases {
			offered = append(offered, cmd.Parent().CommandPath()+" "+alias)
		}
		cmd.InheritedFlags() // merges the persistent flags with the command's own
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			offered = append(offered, cmd.CommandPath()+" --"+f.Name)
			if f.Shorthand != "" {
				offered = append(offered, cmd.CommandPath()+" -"+f.Shorthand)
			}
		})
	})
	testenv.Promised(t, "cli.txt", offered)
}

func TestEveryHelpHasExamples(t *testing.T) {
	eachCommand(newRoot(), func(cmd *cobra.Command) {
		if cmd.Example == "" || cmd.Short == "" {
			t.Errorf("%s lacks examples or a summary", cmd.CommandPath())
		}
	})
}
