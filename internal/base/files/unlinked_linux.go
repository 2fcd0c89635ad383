package files

import "golang.org/x/sys/unix"

func openUnlinked(path string) (descriptor int, err error) {
	return unix.Openat2(unix.AT_FDCWD, path, &unix.OpenHow{Flags: readFlags, Resolve: unix.RESOLVE_NO_SYMLINKS})
}
