package cli

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sortie/sortie/internal/text"
)

// usageError is a command line of the wrong shape: an unknown command or flag,
// a missing argument, flags that exclude each other. A bad value is not one.
type usageError struct{ error }

func usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

// newGroup returns a command that only holds other commands.
func newGroup(name, short string, commands ...*cobra.Command) *cobra.Command {
	group := &cobra.Command{
		Use:   name,
		Short: short,
		Args:  cobra.ArbitraryArgs,
		RunE:  runGroup,
	}
	group.AddCommand(commands...)
	return group
}

func runGroup(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return cmd.Help()
	}
	var names []string
	for _, sub := range cmd.Commands() {
		names = append(names, sub.Name())
	}
	return usageError{text.Unknown("command", args[0], names)}
}

// wantArgs accepts from least to most arguments; a negative most means any number.
func wantArgs(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return usagef("too few arguments; usage: %s", cmd.UseLine())
		case most >= 0 && len(args) > most:
			return usagef("unexpected argument %s; usage: %s", text.Quote(args[most]), cmd.UseLine())
		}
		return nil
	}
}

func flagError(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return usageError{err}
	}
	if short := unknown.GetSpecifiedShortnames(); short != "" {
		if _, notNumber := strconv.ParseFloat(short, 64); notNumber == nil {
			return fmt.Errorf("-%s is negative, and no number here may be", short)
		}
		return usageError{err}
	}
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	return usageError{text.Unknown("flag", "--"+unknown.GetSpecifiedName(), names)}
}
