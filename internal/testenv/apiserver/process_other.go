//go:build !linux

package apiserver

import "syscall"

// dieWithParent needs Linux. Elsewhere only Stop or an interrupt to the process group ends the programs.
func dieWithParent() *syscall.SysProcAttr {
	return nil
}
