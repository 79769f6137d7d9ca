package cli

import "github.com/spf13/cobra"

func botCommands() []*cobra.Command {
	return []*cobra.Command{newGroup("bot", "List, write, check and run bots",
		newBotListCommand(), newBotNewCommand(), newBotCheckCommand(), newBotRunCommand(), newBotAskCommand())}
}
