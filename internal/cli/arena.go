package cli

import "github.com/spf13/cobra"

func arenaCommands() []*cobra.Command {
	return []*cobra.Command{newTournamentCommand(), newWorkerCommand()}
}
