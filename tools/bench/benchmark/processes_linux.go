package benchmark

import "golang.org/x/sys/unix"

// adoptOrphans keeps a process in sight whose parent ends without waiting for it.
// Nothing reaps it here, so its CPU time can be read after its end too.
func adoptOrphans() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }
