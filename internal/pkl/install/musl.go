package install

import "io/fs"

// hasOnlyMusl reports whether the system at root, such as Alpine, lacks the loader that Pkl's glibc builds need.
func hasOnlyMusl(root fs.FS) bool {
	musl, _ := fs.Glob(root, "lib/ld-musl-*.so.1")
	glibc, _ := fs.Glob(root, "lib*/ld-linux-*.so.*")
	return len(musl) > 0 && len(glibc) == 0
}
