package cmdline

import "github.com/spf13/cobra"

// UnlessInterrupted returns at Ctrl-C, and leaves work behind. It is for work
// that cannot be cancelled and has nothing to tidy: reading and calculating.
func UnlessInterrupted[T any](cmd *cobra.Command, work func() (T, error)) (T, error) {
	var result, none T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-cmd.Context().Done():
		return none, cmd.Context().Err()
	}
}
