package cmdline

import (
	"bufio"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/terminal"
)

// NewConsole returns a console that reads the command's input and writes to out.
func NewConsole(cmd *cobra.Command, out io.Writer) *terminal.Console {
	return terminal.NewConsole(cmd.InOrStdin(), out, terminal.IsTerminal(out) && os.Getenv("NO_COLOR") == "")
}

// BufferedConsole is NewConsole for long output that asks nothing. Flush it at the end.
func BufferedConsole(cmd *cobra.Command, out io.Writer) (console *terminal.Console, flush func()) {
	if terminal.IsTerminal(out) {
		return NewConsole(cmd, out), func() {}
	}
	buffer := bufio.NewWriterSize(out, 64<<10)
	return NewConsole(cmd, buffer), func() { buffer.Flush() } // Main reports a failed write
}
