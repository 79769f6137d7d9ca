//go:build unix

package process

import (
	"os/exec"
	"syscall"
)

// startGroup starts cmd as the leader of a process group, and returns what ends the whole group, to be called once.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	release, err := startTied(cmd)
	if err != nil {
		return nil, err
	}
	// Both fail only where nothing is left to end.
	return func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Process.Kill() // it may have left its group
		release()
	}, nil
}
