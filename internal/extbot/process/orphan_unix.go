//go:build unix && !linux

package process

import "os/exec"

// startTied cannot tie a command to this program here: an orphaned bot only sees its input end.
func startTied(cmd *exec.Cmd) (release func(), err error) { return func() {}, cmd.Start() }
