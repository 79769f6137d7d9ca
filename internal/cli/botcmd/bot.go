// Package botcmd is "sortie bot" and the commands under it.
package botcmd

import (
	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/cli/cmdline"
)

// New returns the command.
func New() *cobra.Command {
	group := cmdline.NewGroup("bot", "List, write, check and run bots",
		newBotListCommand(),
		newBotNewCommand(),
		newBotCheckCommand(),
		newBotRunCommand(),
		newBotAskCommand(),
		newBotJoinCommand(),
	)
	group.Example = `  sortie bot list
  sortie bot new python mybot
  sortie bot check mybot`
	return group
}
