package cli

import "github.com/spf13/cobra"

func newBotCommand() *cobra.Command {
	group := newGroup("bot", "List, write, check and run bots",
		newBotListCommand(), newBotNewCommand(), newBotCheckCommand(), newBotRunCommand(), newBotAskCommand())
	group.Example = `  sortie bot list
  sortie bot new python mybot
  sortie bot check "exec:python3 mybot/bot.py"`
	return group
}
