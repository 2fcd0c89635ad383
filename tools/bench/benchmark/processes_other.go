//go:build !linux

package benchmark

// adoptOrphans has nothing to do where processes are not measured.
func adoptOrphans() error { return nil }
