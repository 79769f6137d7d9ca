// Package cli is the command line: flags, arguments and output. The work
// itself is done by the packages that it calls.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/text"
)

// Main runs the command in os.Args and returns its exit status: 0 for success,
// 1 for bad input or failure, 2 for wrong usage.
//
// Ctrl-C cancels the command's context; a second one ends the process.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// Supervisors send one signal twice, to the process and to its group.
	context.AfterFunc(ctx, func() { time.AfterFunc(500*time.Millisecond, stop) })

	out := &checkedWriter{File: os.Stdout}
	root := newRoot()
	root.SetOut(out)
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil && out.err != nil {
		err = text.FileError("writing the output", out.err)
	}
	if err == nil {
		return 0
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	for line := range strings.SplitSeq(err.Error(), "\n") {
		fmt.Fprintln(os.Stderr, "sortie:", text.Safe(line))
	}
	if _, ok := errors.AsType[usageError](err); ok {
		fmt.Fprintf(os.Stderr, "See '%s --help'.\n", cmd.CommandPath())
		return 2
	}
	return 1
}

func newRoot() *cobra.Command {
	root := newGroup("sortie", "Play, simulate and analyse games of Risk")
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(flagError)
	root.AddCommand(newSimCommand(), newAdjudicateCommand(), newVersionCommand())
	root.AddCommand(oddsCommands()...)
	root.AddCommand(mapCommands()...)
	root.AddCommand(arenaCommands()...)
	root.AddCommand(terminalCommands()...)
	root.AddCommand(botCommands()...)
	root.AddCommand(serveCommands()...)
	return root
}
