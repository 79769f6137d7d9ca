package tournament

import (
	"fmt"
	"os"
	"runtime"

	"github.com/gofrs/flock"
)

// lock keeps other processes from the results file until unlock, or until this
// one dies. Where the file system has no locks, it does nothing.
func lock(path string) (unlock func() error, err error) {
	target := path
	if runtime.GOOS == "windows" {
		target += ".lock" // a lock there would also bar our own writes
	}
	held := flock.New(target)
	if locked, err := held.TryLock(); !locked && err == nil {
		return nil, fmt.Errorf("%s is in use by a tournament that is still running", path)
	}
	return func() error {
		err := held.Unlock()
		if target != path {
			os.Remove(target)
		}
		return err
	}, nil
}
