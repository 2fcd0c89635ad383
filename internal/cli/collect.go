package cli

import (
	"os"
	"runtime/debug"
)

// collectSooner lets the heap grow by half between collections, not double. It is for the commands that judge objects
// while they hold a fleet's render and its parsed sources. The ballast, as in package heap, spares a small fleet.
func collectSooner() (ballast []byte) {
	if os.Getenv("GOGC") != "" {
		return nil
	}
	debug.SetGCPercent(50)
	return make([]byte, 64<<20)
}
