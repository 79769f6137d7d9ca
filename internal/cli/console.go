package cli

import (
	"bufio"
	"io"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/terminal"
)

// newConsole returns a console that reads the command's input and writes to out.
func newConsole(cmd *cobra.Command, out io.Writer) *terminal.Console {
	return terminal.NewConsole(cmd.InOrStdin(), out, useColour(out))
}

// bufferedConsole is newConsole for long output that asks nothing. Flush it at the end.
func bufferedConsole(cmd *cobra.Command, out io.Writer) (console *terminal.Console, flush func()) {
	if isTerminal(out) {
		return newConsole(cmd, out), func() {}
	}
	buffer := bufio.NewWriterSize(out, 64<<10)
	return newConsole(cmd, buffer), func() { buffer.Flush() } // Main reports a failed write
}
