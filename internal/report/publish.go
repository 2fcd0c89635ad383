package report

import (
	"fmt"

	"fleetgen/internal/deploy/publish"
	"fleetgen/internal/git"
)

// Published says in one line what a run of publish did.
func Published(result publish.Result) string {
	source := git.Short(result.Source)
	switch {
	case result.Commit != "":
		return fmt.Sprintf("published %s to %s: the render of %s", git.Short(result.Commit), result.Branch, source)
	case result.Superseded:
		return fmt.Sprintf("superseded: %s already holds the render of the newer %s", result.Branch, source)
	}
	return fmt.Sprintf("nothing to publish: %s already holds the render of %s", result.Branch, source)
}
