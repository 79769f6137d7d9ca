package tournamentcmd

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/extbot/sandbox"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
	"github.com/sortie/sortie/internal/tournament/cluster"
)

// NewWorker returns "sortie worker".
func NewWorker() *cobra.Command {
	var server cluster.Server
	var workers string
	var bots []string
	var worker cluster.Worker
	var confinement func() (*sandbox.Limits, error)
	cmd := &cobra.Command{
		Use:   "worker --nats URL",
		Short: "Play games for tournaments on other machines",
		Long: `Play games for every "sortie tournament --nats URL" on a NATS server, until Ctrl-C.
A worker plays the built-in strategies, and runs no command but those given by --bot and --bots.`,
		Example: `  sortie worker --nats nats://127.0.0.1:4222
  sortie worker --nats tls://nats.example.org --nats-creds lab.creds --bot "new=exec:python3 bot.py"`,
		Args: cmdline.WantArgs(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if !cmd.Flag("nats").Changed {
				return cmdline.Usagef("name the server, as in: sortie worker --nats nats://127.0.0.1:4222")
			}
			if err := checkNATSUsage(cmd); err != nil {
				return err
			}
			worker.Server, worker.Log = withNATSLogin(server), noticesTo(cmd)
			if worker.Sandbox, err = confinement(); err != nil {
				return err
			}
			if worker.Slots, err = cmdline.WorkerCount(cmd, workers); err != nil {
				return err
			}
			if worker.Bots, err = entrantsOf(linesOf(bots)); err != nil {
				return err
			}
			for i, bot := range worker.Bots {
				if slices.ContainsFunc(worker.Bots[:i], func(other tournament.Entrant) bool { return other.Name() == bot.Name() }) {
					return fmt.Errorf("two bots are named %s", text.Quote(bot.Name()))
				}
			}
			return worker.Run(cmd.Context())
		},
	}
	addNATSFlags(cmd, &server, "the `URL` of a NATS server with JetStream")
	cmd.Flags().StringVar(&workers, "workers", "", "play `N` games at a time (default: one on each core)")
	cmd.Flags().StringArrayVar(&bots, "bot", nil, "a `BOT` that tournaments may ask for: NAME=FOLDER, NAME=exec:COMMAND or exec:COMMAND; repeat for several")
	cmd.Flags().StringVar(&worker.Folder, "bots", "", "offer every bot's folder in `DIR` under its own name, as a league asks for them")
	cmd.Flags().BoolVar(&worker.AnyVersion, "any-version", false, "play although the bots' files differ from the tournament's, as when built for another system")
	confinement = cmdline.AddSandboxFlags(cmd)
	return cmd
}
