// Package envcmd is "sortie env".
package envcmd

import (
	"context"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/learn"
	"github.com/sortie/sortie/internal/terminal"
)

// New returns the command.
func New() *cobra.Command {
	return &cobra.Command{
		Use:   "env",
		Short: "Be the engine of the Python package, which starts it",
		Long: `Be the engine of the Python package, whose Gymnasium environments and exported
bots start this command themselves. See "Learning in Python" in the manual.`,
		Example: `  python -c 'import gymnasium, sortie; print(gymnasium.make("sortie/Risk-v0").reset())'`,
		Args:    cmdline.WantArgs(0, 0),
		RunE:    serve,
	}
}

func serve(cmd *cobra.Command, _ []string) error {
	if terminal.IsTerminal(cmd.InOrStdin()) {
		return cmdline.Usagef("this command is for the Python package to start, not for a terminal")
	}
	ctx, cancel := context.WithCancel(cmd.Context())
	defer cancel()
	cmd.SetContext(ctx)
	go watchParent(ctx, cancel)
	in, out := newPipes()
	_, err := cmdline.UnlessInterrupted(cmd, func() (any, error) { return nil, learn.Serve(ctx, in, out) })
	return err
}

// watchParent notices that Python has been killed. The end of the input says so
// too, but not during a long step, nor while a forked copy of Python holds the pipe.
func watchParent(ctx context.Context, gone func()) {
	for parent := os.Getppid(); os.Getppid() == parent && ctx.Err() == nil; {
		time.Sleep(time.Second)
	}
	gone()
}
