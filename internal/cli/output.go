package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/sortie/sortie/internal/text"
)

// checkedWriter remembers the first failed write, so that commands can print
// freely and a full disk is still reported.
type checkedWriter struct {
	*os.File
	err error
}

func (w *checkedWriter) Write(p []byte) (int, error) {
	n, err := w.File.Write(p)
	w.err = cmp.Or(w.err, err)
	return n, err
}

func (w *checkedWriter) WriteString(s string) (int, error) { return w.Write([]byte(s)) }

func (w *checkedWriter) ReadFrom(r io.Reader) (int64, error) {
	return io.Copy(struct{ io.Writer }{w}, r)
}

// isTerminal reports whether a standard stream is a terminal.
func isTerminal(stream any) bool {
	f, ok := stream.(interface{ Fd() uintptr })
	return ok && term.IsTerminal(int(f.Fd()))
}

// useColour reports whether to write colour to w.
func useColour(w io.Writer) bool {
	return isTerminal(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// jsonFlag adds --json to a command.
func jsonFlag(cmd *cobra.Command, asJSON *bool) {
	cmd.Flags().BoolVar(asJSON, "json", false, "print one JSON object and nothing else")
}

// printJSON prints a command's result as one line of JSON.
func printJSON(cmd *cobra.Command, result any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// warnf prints a warning on standard error.
func warnf(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.ErrOrStderr(), "warning:", text.Safe(fmt.Sprintf(format, args...)))
}
