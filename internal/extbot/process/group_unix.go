//go:build unix

package process

import (
	"os/exec"
	"syscall"
)

// startGroup starts cmd as the leader of a process group, and returns what ends the whole group.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	// Both fail only where nothing is left to end.
	return func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Process.Kill() // it may have left its group
	}, nil
}
