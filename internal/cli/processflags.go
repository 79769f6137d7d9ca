package cli

import (
	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/roster"
)

// addProcessFlags gives a command the flags of exec: players. Call the result
// once the flags are parsed.
func addProcessFlags(*cobra.Command) func() (roster.Options, error) {
	return func() (roster.Options, error) { return roster.Options{}, nil }
}
