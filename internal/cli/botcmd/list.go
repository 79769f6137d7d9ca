package botcmd

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/table/roster"
)

type listedStrategy struct {
	Name       string            `json:"name"`
	Help       string            `json:"help"`
	Parameters []listedParameter `json:"parameters"`
	Version    int               `json:"version,omitempty"`
}

type listedParameter struct {
	Name    string  `json:"name"`
	Help    string  `json:"help"`
	Default float64 `json:"default"`
	Min     float64 `json:"min"`
	Max     float64 `json:"max"`
}

func newBotListCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the strategies and their parameters",
		Example: "  sortie bot list\n  sortie bot list --json",
		Args:    cmdline.WantArgs(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if asJSON {
				return cmdline.PrintJSON(cmd, map[string]any{"strategies": listStrategies()})
			}
			return printStrategies(cmd.OutOrStdout())
		},
	}
	cmdline.JSONFlag(cmd, &asJSON)
	return cmd
}

func listStrategies() (list []listedStrategy) {
	for _, entry := range roster.Catalogue() {
		parameters := []listedParameter{}
		for _, p := range entry.Parameters {
			parameters = append(parameters, listedParameter{p.Name, p.Help, p.Default, p.Least, p.Most})
		}
		list = append(list, listedStrategy{entry.Name, entry.Help, parameters, entry.Version})
	}
	return list
}

func printStrategies(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	for _, strategy := range listStrategies() {
		fmt.Fprintf(table, "%s\t%s\n", strategy.Name, strategy.Help)
		for _, p := range strategy.Parameters {
			fmt.Fprintf(table, "  %s=%g\t  %s\n", p.Name, p.Default, p.Help)
		}
	}
	fmt.Fprint(table, "human\tyou, in \"sortie play\"\n",
		"exec:COMMAND\ta program in any language; \"sortie bot new\" writes one\n",
		"FOLDER\ta folder with bot.py, bot.js, bot.go or a run file\n",
		"\nParameters follow a colon, as in defensive:ratio=3,margin=2.\n")
	return table.Flush()
}
