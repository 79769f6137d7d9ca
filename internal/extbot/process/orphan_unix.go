//go:build unix && !linux

package process

import "syscall"

// dieWithParent cannot be had here: an orphaned bot only sees its input end.
func dieWithParent(*syscall.SysProcAttr) {}
