package daemon

import "syscall"

// dieWithParent covers a test that panics or times out, and so never reaches Kill.
func dieWithParent(attributes *syscall.SysProcAttr) {
	attributes.Pdeathsig = syscall.SIGKILL
}
