// Package cli is the command line. Each command has a package below this one,
// for its flags, arguments and output, and is listed in newRoot. The work itself
// is done by the packages that they call.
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

	"github.com/sortie/sortie/internal/cli/adjudicatecmd"
	"github.com/sortie/sortie/internal/cli/battlecmd"
	"github.com/sortie/sortie/internal/cli/botcmd"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/cli/coachcmd"
	"github.com/sortie/sortie/internal/cli/envcmd"
	"github.com/sortie/sortie/internal/cli/mapcmd"
	"github.com/sortie/sortie/internal/cli/oddscmd"
	"github.com/sortie/sortie/internal/cli/playcmd"
	"github.com/sortie/sortie/internal/cli/replaycmd"
	"github.com/sortie/sortie/internal/cli/servecmd"
	"github.com/sortie/sortie/internal/cli/simcmd"
	"github.com/sortie/sortie/internal/cli/tournamentcmd"
	"github.com/sortie/sortie/internal/text"
)

// closedPipeStatus is what a shell reports for a process that SIGPIPE has ended.
const closedPipeStatus = 141

// Main runs the command in os.Args and returns its exit status: 0 for success,
// 1 for bad input or failure, 2 for wrong usage.
//
// Ctrl-C cancels the command's context; a second one ends the process. A closed
// pipe cancels it too, so that bots are ended, and then gives 141 in silence.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	defer stop()
	// Supervisors send one signal twice, to the process and to its group.
	context.AfterFunc(ctx, func() { time.AfterFunc(500*time.Millisecond, stop) })

	// Unlike ignoring the signal, catching it is not handed down to bots.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	out := &checkedWriter{File: os.Stdout, cancel: cancel}
	root := newRoot()
	root.SetOut(out)
	root.SetErr(&checkedWriter{File: os.Stderr, cancel: cancel})
	addHelp(root)
	addCompletion(root)
	cmd, err := root.ExecuteContextC(ctx)
	if errors.Is(context.Cause(ctx), syscall.EPIPE) {
		return closedPipeStatus
	}
	if failure := out.failure.Load(); failure != nil && (err == nil || out.isCauseOf(err)) {
		err = text.FileError("writing the output", *failure)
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
	if _, ok := errors.AsType[cmdline.UsageError](err); ok {
		fmt.Fprintf(os.Stderr, "See '%s --help'.\n", cmd.CommandPath())
		return 2
	}
	return 1
}

// stopSignals leaves out the hang-up under nohup, which has asked to ignore it.
func stopSignals() []os.Signal {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	return signals
}

func newRoot() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := cmdline.NewGroup("sortie", "Play, simulate and analyse games of Risk")
	root.Example = `  sortie serve                     play in the browser
  sortie play                      play in the terminal
  sortie odds 10 10                should I attack?
  sortie sim expert aggressive     who is stronger?
  sortie bot new python mybot      write a bot`
	root.Version, root.SilenceErrors, root.SilenceUsage = release, true, true
	root.SetFlagErrorFunc(cmdline.FlagError)
	add := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	add("Playing:",
		servecmd.New(),
		playcmd.New(),
		replaycmd.New(),
		coachcmd.NewReview(),
		coachcmd.NewAnalyse(),
	)
	add("Bots:",
		botcmd.New(),
		simcmd.New(),
		tournamentcmd.New(),
		tournamentcmd.NewLeague(),
		tournamentcmd.NewWorker(),
	)
	add("Rules and maps:",
		oddscmd.New(),
		battlecmd.New(),
		adjudicatecmd.New(),
		mapcmd.New(),
	)
	root.AddCommand(newVersionCommand(), envcmd.New())
	cmdline.ListFlagsBySection(root)
	return root
}

// addCompletion adds cobra's commands for shell completion, with examples.
// They keep the output that root has now.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	completion.Example = "  source <(sortie completion bash)\n  sortie completion fish | source"
	completion.Args, completion.RunE = cobra.ArbitraryArgs, cmdline.RunGroup
	for _, shell := range completion.Commands() {
		shell.Example = "  sortie completion " + shell.Name()
	}
}

// addHelp adds cobra's help command, and has it refuse an unknown topic.
func addHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Args = func(_ *cobra.Command, args []string) error {
		if topic, rest, err := root.Find(args); err == nil && len(rest) > 0 && topic.HasSubCommands() {
			return cmdline.RunGroup(topic, rest)
		}
		return nil
	}
}
