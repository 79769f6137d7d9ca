// Package filelock keeps two processes from writing to one file.
package filelock

import (
	"os"
	"runtime"

	"github.com/gofrs/flock"
)

// TryLock claims a file until unlock is called or this process dies. It reports
// false if another process has the claim. Where the file system has no locks,
// every claim succeeds.
func TryLock(path string) (unlock func() error, ok bool) {
	target := path
	if runtime.GOOS == "windows" {
		target += ".lock" // a lock on the file would also bar our own writes
	}
	held := flock.New(target)
	if locked, err := held.TryLock(); !locked && err == nil {
		return nil, false
	}
	return func() error {
		err := held.Unlock()
		if target != path {
			os.Remove(target)
		}
		return err
	}, true
}
