package process

import (
	"os/exec"
	"runtime"
	"syscall"
)

// startTied starts a command that ends even if this program is killed outright. Linux ties it to
// the thread that started it, and Go may end any free thread, so that one is held until release.
func startTied(cmd *exec.Cmd) (release func(), err error) {
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
	started, released := make(chan error), make(chan struct{})
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		if started <- err; err == nil {
			<-released
		}
	}()
	return func() { close(released) }, <-started
}
