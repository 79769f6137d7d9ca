package cmdline

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/text"
)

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
