package botcmd

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/extbot/check"
	"github.com/sortie/sortie/internal/extbot/process"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
)

type botCheckCommand struct {
	asJSON         bool
	processOptions func() (roster.Options, error)
}

type botCheckResult struct {
	Player string         `json:"player"`
	Passed bool           `json:"passed"`
	Steps  []check.Result `json:"steps"`
}

func newBotCheckCommand() *cobra.Command {
	var c botCheckCommand
	cmd := &cobra.Command{
		Use:   "check PLAYER",
		Short: "Test a bot against the protocol, and say what to mend",
		Long: `Walk a bot through every kind of request, and short games under each option.
It stops at the first step that fails, says what to mend, and exits with 1.
PLAYER is a bot's folder or exec:COMMAND. A built-in strategy is checked
through "sortie bot run".`,
		Example: `  sortie bot check mybot
  sortie bot check "exec:python3 bot.py"
  sortie bot check exec:./bot --map classic --mode turns --move-limit 10s
  sortie bot check "exec:node bot.js" --trace 2> conversation.txt`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 1 {
				return cmdline.Usagef(`the whole command must be one argument: sortie bot check "exec:%s"`, strings.TrimPrefix(strings.Join(args, " "), "exec:"))
			}
			return cmdline.WantArgs(1, 1)(cmd, args)
		},
		RunE: c.run,
	}
	cmd.Flags().String("mode", "", "check only one `MODE`: turns or simultaneous (default: both)")
	cmdline.CompleteWith(cmd, "mode", "turns", "simultaneous")
	cmd.Flags().String("map", "", "check only on one `MAP`: a name from \"sortie map list\", random:N or a file (default: several)")
	cmdline.JSONFlag(cmd, &c.asJSON)
	c.processOptions = cmdline.AddProcessFlags(cmd)
	return cmd
}

func (c *botCheckCommand) run(cmd *cobra.Command, args []string) error {
	program, err := programToCheck(args[0])
	if err != nil {
		return err
	}
	options, err := c.processOptions()
	if err != nil {
		return err
	}
	scope, err := scopeToCheck(cmd)
	if err != nil {
		return err
	}
	result, counts := botCheckResult{Player: args[0]}, map[check.Status]int{}
	var failure error
	err = check.Run(cmd.Context(), program, options, scope, func(step check.Result) {
		result.Steps = append(result.Steps, step)
		counts[step.Status]++
		if step.Status == check.Failed {
			failure = fmt.Errorf("%s failed at step %d, %q: %s", args[0], len(result.Steps), step.Step, step.Problem)
		}
		if !c.asJSON && step.Status != check.Skipped {
			printCheckStep(cmd.OutOrStdout(), step)
		}
	})
	switch result.Passed = failure == nil; {
	case err != nil:
		return err
	case c.asJSON:
		return cmp.Or(cmdline.PrintJSON(cmd, result), failure)
	case counts[check.Warned] > 0 && result.Passed:
		fmt.Fprintf(cmd.OutOrStdout(), "\nThe bot can play, with %s.\n", text.Count(counts[check.Warned], "warning", "warnings"))
	case result.Passed:
		fmt.Fprintf(cmd.OutOrStdout(), "\nAll %d steps passed.\n", len(result.Steps))
	}
	return failure
}

func scopeToCheck(cmd *cobra.Command) (scope check.Scope, err error) {
	if mode := cmd.Flag("mode"); mode.Changed {
		var rules game.Rules
		if err := rules.Set("mode", mode.Value.String()); err != nil {
			return scope, err
		}
		scope.Mode = rules.Mode
	}
	if name := cmd.Flag("map"); name.Changed {
		scope.Map, err = cmdline.LoadMap(cmd, name.Value.String(), 0)
	}
	return scope, err
}

// programToCheck returns what runs a player as a process.
func programToCheck(player string) (none process.Program, _ error) {
	spec, err := roster.Parse(player)
	switch {
	case err != nil:
		return none, err
	case spec.Kind == roster.Human:
		return none, fmt.Errorf(`a human is no bot: name one such as "exec:python3 bot.py"`)
	case spec.Kind == roster.Process:
		return spec.Program(), nil
	}
	self, err := os.Executable()
	return process.Program{Command: "'" + strings.ReplaceAll(self, "'", `'"'"'`) + "' bot run " + spec.Name}, err
}

func printCheckStep(w io.Writer, step check.Result) {
	const indent = "\n         "
	status := string(step.Status)
	if step.Status == check.Failed {
		status = "FAILED"
	}
	fmt.Fprintf(w, "%-8s %s", status, step.Step)
	if step.Problem != "" {
		fmt.Fprint(w, indent, strings.Join(append([]string{step.Problem}, step.Evidence...), indent+"  "))
		fmt.Fprint(w, "\nTo mend: ", strings.ReplaceAll(step.Advice, "\n", indent))
	}
	fmt.Fprintln(w)
}
