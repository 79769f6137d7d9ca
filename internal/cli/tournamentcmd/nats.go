package tournamentcmd

import (
	"fmt"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/terminal"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
	"github.com/sortie/sortie/internal/tournament/cluster"
)

func offerToWorkers(cmd *cobra.Command, server cluster.Server, plan tournament.Plan) (*cluster.Coordinator, error) {
	return cluster.Coordinate(cmd.Context(), withNATSLogin(server), plan, noticesTo(cmd))
}

func addNATSFlags(cmd *cobra.Command, server *cluster.Server, help string) {
	flags := cmd.Flags()
	flags.StringVar(&server.URL, "nats", "", help)
	flags.StringVar(&server.Credentials, "nats-creds", "", "a NATS credentials `FILE`; or set NATS_USER and NATS_PASSWORD, or NATS_TOKEN")
	flags.StringVar(&server.Authority, "nats-ca", "", "a PEM `FILE` of the authority that signed the server's certificate")
	flags.StringVar(&server.Certificate, "nats-cert", "", "a PEM `FILE` of this machine's certificate, if the server asks for one")
	flags.StringVar(&server.Key, "nats-key", "", "a PEM `FILE` of the key to --nats-cert")
}

func checkNATSUsage(cmd *cobra.Command) error {
	for _, pair := range [][2]string{{"nats-creds", "nats"}, {"nats-ca", "nats"}, {"nats-cert", "nats"}, {"nats-key", "nats-cert"}} {
		if cmd.Flag(pair[0]).Changed && !cmd.Flag(pair[1]).Changed {
			return cmdline.Usagef("--%s needs --%s", pair[0], pair[1])
		}
	}
	return nil
}

// withNATSLogin adds the secrets that have no flags, since other users can read a command line.
func withNATSLogin(server cluster.Server) cluster.Server {
	server.User, server.Password, server.Token = os.Getenv("NATS_USER"), os.Getenv("NATS_PASSWORD"), os.Getenv("NATS_TOKEN")
	return server
}

// noticesTo returns a function, safe for concurrent use, that prints a line on
// standard error in place of any progress bar.
func noticesTo(cmd *cobra.Command) func(string) {
	var mu sync.Mutex
	w := cmd.ErrOrStderr()
	return func(line string) {
		mu.Lock()
		defer mu.Unlock()
		if terminal.IsTerminal(w) {
			cmdline.ShowStatus(w, "")
		}
		fmt.Fprintln(w, text.Safe(line))
	}
}
