package cmdline

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/extbot/process"
	"github.com/sortie/sortie/internal/extbot/sandbox"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
)

// ProgramsHeading is where a help lists the flags of exec: players.
const ProgramsHeading = "Bots that are programs"

// AddProcessFlags gives a command the flags of exec: players. Call the result
// once the flags are parsed.
func AddProcessFlags(cmd *cobra.Command) func() (roster.Options, error) {
	flags := cmd.Flags()
	start := flags.String("start-limit", process.DefaultStartLimit.String(), "the `TIME` an exec: player may take to start")
	move := flags.String("move-limit", process.DefaultMoveLimit.String(), "the `TIME` an exec: player may take for a decision")
	bank := flags.String("time-bank", "0", "the `TIME` an exec: player has in each game for going over --move-limit")
	trace := flags.Bool("trace", false, "show the conversation with exec: players on standard error")
	SetApart(cmd, ProgramsHeading, "start-limit", "move-limit", "time-bank", "trace")
	confinement := AddSandboxFlags(cmd)
	return func() (options roster.Options, err error) {
		if *trace {
			options.Trace = cmd.ErrOrStderr()
		}
		if options.StartLimit, err = parseLimit("--start-limit", *start); err == nil {
			options.MoveLimit, err = parseLimit("--move-limit", *move)
		}
		if err == nil && *bank != "0" && *bank != "0s" {
			options.TimeBank, err = parseLimit("--time-bank", *bank)
		}
		if err == nil {
			options.Sandbox, err = confinement()
		}
		return options, err
	}
}

// AddSandboxFlags gives a command --sandbox. Call the result once the flags are
// parsed: it gives nil without the flag, and fails if no sandbox can be made.
func AddSandboxFlags(cmd *cobra.Command) func() (*sandbox.Limits, error) {
	wanted := cmd.Flags().Bool("sandbox", false, "confine bots that are programs: no network, only their own folder (Linux, with bubblewrap)")
	memory := cmd.Flags().String("sandbox-memory", "1G", "the `SIZE` of the memory that a bot may use under --sandbox")
	SetApart(cmd, ProgramsHeading, "sandbox", "sandbox-memory")
	return sync.OnceValues(func() (*sandbox.Limits, error) {
		switch size, err := parseMemory(*memory); {
		case err != nil:
			return nil, err
		case *wanted:
			limits := &sandbox.Limits{Memory: size}
			return limits, limits.Probe(cmd.Context())
		case cmd.Flag("sandbox-memory").Changed:
			return nil, Usagef("--sandbox-memory needs --sandbox")
		}
		return nil, nil
	})
}

var memorySize = regexp.MustCompile(`^(\d{1,6}(?:\.\d+)?) *(?:([mg])(?:i?b)?)?$`)

// parseMemory reads a size such as "512M" or "2GB"; a bare number is MiB.
func parseMemory(value string) (int64, error) {
	const least = 32
	if parts := memorySize.FindStringSubmatch(strings.ToLower(strings.TrimSpace(value))); parts != nil {
		size, _ := strconv.ParseFloat(parts[1], 64) // the pattern has checked it
		if parts[2] == "g" {
			size *= 1024
		}
		if size >= least {
			return int64(size) << 20, nil
		}
	}
	return 0, fmt.Errorf("--sandbox-memory must be a size of at least %dM, such as 512M or 2G, not %s", least, text.Quote(value))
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
