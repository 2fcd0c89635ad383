//go:build !linux

package evaluator

// demoteCompiler needs /proc to find the thread.
func demoteCompiler() {}
