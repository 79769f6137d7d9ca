// Package cmdline holds what the commands share: flags, checks of usage, the reading
// of maps and positions, and output.
package cmdline

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sortie/sortie/internal/text"
)

// UsageError is a command line of the wrong shape: an unknown command or flag,
// a missing argument, flags that exclude each other. A bad value is not one.
type UsageError struct{ error }

// Usagef returns a UsageError.
func Usagef(format string, args ...any) error {
	return UsageError{fmt.Errorf(format, args...)}
}

// NewGroup returns a command that only holds other commands.
func NewGroup(name, short string, commands ...*cobra.Command) *cobra.Command {
	group := &cobra.Command{
		Use:   name,
		Short: short,
		Args:  cobra.ArbitraryArgs,
		RunE:  RunGroup,
	}
	group.AddCommand(commands...)
	return group
}

// RunGroup prints a group's help, or refuses a command that it does not hold.
func RunGroup(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return cmd.Help()
	}
	var names []string
	for _, sub := range cmd.Commands() {
		names = append(names, sub.Name())
	}
	return UsageError{text.Unknown("command", args[0], names)}
}

// WantArgs accepts from least to most arguments; a negative most means any number.
func WantArgs(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return Usagef("too few arguments; usage: %s", cmd.UseLine())
		case most >= 0 && len(args) > most:
			return Usagef("unexpected argument %s; usage: %s", text.Quote(args[most]), cmd.UseLine())
		}
		return nil
	}
}

// valueWords say what a flag of each type takes.
var valueWords = map[string]string{"int": "a whole number", "float64": "a number", "bool": "true or false"}

// FlagError words an error in the flags, and suggests the flag that was meant.
func FlagError(cmd *cobra.Command, err error) error {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		if wanted, ok := valueWords[bad.GetFlag().Value.Type()]; ok {
			return Usagef("--%s must be %s, not %s", bad.GetFlag().Name, wanted, text.Quote(bad.GetValue()))
		}
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return UsageError{err}
	}
	if short := unknown.GetSpecifiedShortnames(); short != "" {
		if _, notNumber := strconv.ParseFloat(short, 64); notNumber == nil {
			return fmt.Errorf("-%s is negative, and no number here may be", short)
		}
		return UsageError{err}
	}
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	return UsageError{text.Unknown("flag", "--"+unknown.GetSpecifiedName(), names)}
}

// FirstGiven returns the first of these flags that is on the command line, or "".
func FirstGiven(cmd *cobra.Command, flags ...string) string {
	for _, name := range flags {
		if cmd.Flag(name).Changed {
			return name
		}
	}
	return ""
}
