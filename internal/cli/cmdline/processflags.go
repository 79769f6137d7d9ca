package cmdline

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/extbot/process"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
)

// AddProcessFlags gives a command the flags of exec: players. Call the result
// once the flags are parsed.
func AddProcessFlags(cmd *cobra.Command) func() (roster.Options, error) {
	flags := cmd.Flags()
	start := flags.String("start-limit", process.DefaultStartLimit.String(), "the `TIME` an exec: player may take to start")
	move := flags.String("move-limit", process.DefaultMoveLimit.String(), "the `TIME` an exec: player may take for a decision")
	trace := flags.Bool("trace", false, "show the conversation with exec: players on standard error")
	return func() (options roster.Options, err error) {
		if *trace {
			options.Trace = cmd.ErrOrStderr()
		}
		if options.StartLimit, err = parseLimit("--start-limit", *start); err == nil {
			options.MoveLimit, err = parseLimit("--move-limit", *move)
		}
		return options, err
	}
}

// parseLimit reads a time such as "500ms" or "2s"; a bare number is seconds.
func parseLimit(flag, value string) (time.Duration, error) {
	typed := strings.ToLower(strings.ReplaceAll(value, " ", ""))
	if strings.Trim(typed, "0123456789.") == "" {
		typed += "s"
	}
	limit, err := time.ParseDuration(typed)
	if err != nil || limit < time.Millisecond {
		return 0, fmt.Errorf("%s must be a time of at least 1ms, such as 500ms, 2s or 5m, not %s", flag, text.Quote(value))
	}
	return limit, nil
}
