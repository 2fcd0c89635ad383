// Command fleetgen renders a tree of Pkl modules into Kubernetes manifests.
package main

import (
	"os"

	_ "fleetgen/internal/base/heap"
	"fleetgen/internal/cli"
)

// Set by the linker in a release.
var version string

func main() { os.Exit(cli.Main(version)) }
