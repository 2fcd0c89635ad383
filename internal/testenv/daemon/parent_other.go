//go:build !linux

package daemon

import "syscall"

// dieWithParent needs Linux. Elsewhere only Kill or an interrupt to the process group ends the programs.
func dieWithParent(*syscall.SysProcAttr) {}
