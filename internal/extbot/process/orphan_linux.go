package process

import "syscall"

// dieWithParent ends the bot even if this program is killed outright.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
