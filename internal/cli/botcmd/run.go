package botcmd

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/extbot/protocol"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/terminal"
	"github.com/sortie/sortie/internal/text"
)

func newBotRunCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "run NAME",
		Short: "Run a built-in strategy as a bot process",
		Long: `Run a built-in strategy as a bot process: it answers the requests of the bot
protocol on standard input, one JSON line each, until the input ends.
Every request is enough by itself, so another referee can use it too.`,
		Example: `  sortie sim "exec:sortie bot run aggressive" random --games 10 --trace
  sortie bot run defensive:ratio=3 < requests.jsonl`,
		Args:              cmdline.WantArgs(1, 1),
		ValidArgsFunction: cmdline.CompletePlayers,
		RunE:              runBot,
	}
}

func runBot(cmd *cobra.Command, args []string) error {
	spec, err := roster.Parse(args[0])
	if err != nil {
		return err
	}
	if spec.Kind != roster.Builtin {
		return fmt.Errorf(`%s is no built-in strategy: see "sortie bot list"`, text.Quote(args[0]))
	}
	strategy, err := spec.New(cmd.Context(), roster.Options{})
	if err != nil {
		return err
	}
	if terminal.IsTerminal(cmd.InOrStdin()) {
		cmd.PrintErrf("Waiting for requests, one JSON line each. To play against this bot, name it \"exec:sortie bot run %s\".\n", spec.Name)
	}
	_, err = cmdline.UnlessInterrupted(cmd, func() (any, error) { return nil, protocol.Serve(strategy, cmd.InOrStdin(), cmd.OutOrStdout()) })
	return err
}
