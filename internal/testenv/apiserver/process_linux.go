package apiserver

import "syscall"

// dieWithParent covers a test that panics or times out, and so never reaches Stop.
func dieWithParent() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
