// Package heap keeps the garbage collector from running while the heap is small. Import it for its effect.
//
// The collector first runs at 4 MB, which the libraries' start-up alone allocates, and a command that reads
// a large fleet would then run it dozens of times. A higher GOGC would also raise the memory of the largest runs.
package heap

// Ballast counts as live, so it puts off each collection. Nothing writes to it, so it takes no memory.
// This package imports nothing, so Go sets it up before the libraries.
var Ballast = make([]byte, 32<<20)
