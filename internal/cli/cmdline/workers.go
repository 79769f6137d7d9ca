package cmdline

import (
	"runtime"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/text"
)

const mostWorkers = 1024

// WorkerCount reads the value of --workers: by default, one for each core.
func WorkerCount(cmd *cobra.Command, typed string) (int, error) {
	if !cmd.Flag("workers").Changed {
		return runtime.GOMAXPROCS(0), nil
	}
	return text.Whole("--workers", typed, 1, mostWorkers)
}
