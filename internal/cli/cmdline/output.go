package cmdline

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/sortie/sortie/internal/text"
)

// IsTerminal reports whether a standard stream is a terminal.
func IsTerminal(stream any) bool {
	f, ok := stream.(interface{ Fd() uintptr })
	return ok && term.IsTerminal(int(f.Fd()))
}

// useColour reports whether to write colour to w.
func useColour(w io.Writer) bool {
	return IsTerminal(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// JSONFlag adds --json to a command.
func JSONFlag(cmd *cobra.Command, asJSON *bool) {
	cmd.Flags().BoolVar(asJSON, "json", false, "print one JSON object and nothing else")
}

// PrintJSON prints a command's result as one line of JSON.
func PrintJSON(cmd *cobra.Command, result any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// Warnf prints a warning on standard error.
func Warnf(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.ErrOrStderr(), "warning:", text.Safe(fmt.Sprintf(format, args...)))
}

// WarnOfFault prints a fault's first line as a warning, and any evidence below it.
func WarnOfFault(cmd *cobra.Command, fault string) {
	reason, evidence, _ := strings.Cut(fault, "\n")
	Warnf(cmd, "%s", reason)
	for line := range strings.Lines(evidence) {
		cmd.PrintErrln("  " + text.Safe(strings.TrimRight(line, "\n")))
	}
}
