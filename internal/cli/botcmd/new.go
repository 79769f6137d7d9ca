package botcmd

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/extbot/starter"
	"github.com/sortie/sortie/internal/text"
)

func newBotNewCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "new LANGUAGE DIR",
		Short: "Write a starter bot in " + text.List(starter.Names(), "or"),
		Long: "Write a working starter bot in " + text.List(starter.Names(), "or") + ` into a folder.
It needs only its language's standard library. No file is overwritten.`,
		Example: "  sortie bot new python mybot\n  sortie bot new go .",
		Args:    cmdline.WantArgs(2, 2),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return starter.Names(), cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveFilterDirs
		},
		RunE: writeStarter,
	}
}

func writeStarter(cmd *cobra.Command, args []string) error {
	language, err := starter.Find(args[0])
	if err != nil {
		return err
	}
	if args[1] == "" {
		return errors.New(`the folder's name is empty: use "." for this one`)
	}
	dir := filepath.Clean(args[1])
	paths, err := language.Write(dir)
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	fmt.Fprintf(out, "Wrote %s. Try it:\n\n", text.Safe(text.List(paths, "and")))
	if dir != "." {
		fmt.Fprintf(out, "  cd %s\n", text.ShellWord(dir))
	}
	if language.Build != "" {
		fmt.Fprintf(out, "  %s\n", language.Build)
	}
	fmt.Fprintf(out, "  sortie bot check \"exec:%s\"\n  sortie sim \"exec:%[1]s\" aggressive defensive --games 60\n", language.Run)
	return nil
}
