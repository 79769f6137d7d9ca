package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
)

// release is the version of this source. The archives are named after it.
const release = "1.1.0"

type versionResult struct {
	Version      string `json:"version"`
	RulesVersion int    `json:"rules_version"`
	Commit       string `json:"commit,omitempty"`
	Go           string `json:"go"`
	Platform     string `json:"platform"`
}

func newVersionCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  sortie version\n  sortie version --json",
		Args:    cmdline.WantArgs(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			v := versionResult{release, game.Version, commit(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
			if asJSON {
				return cmdline.PrintJSON(cmd, v)
			}
			fmt.Fprintf(cmd.OutOrStdout(), "sortie %s (rules version %d, %s, %s)\n", v.Version, v.RulesVersion, v.Go, v.Platform)
			return nil
		},
	}
	cmdline.JSONFlag(cmd, &asJSON)
	return cmd
}

func commit() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return ""
}
