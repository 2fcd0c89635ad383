package render

import (
	"fleetgen/evaluator"
)

// IsUsers reports whether a file is the user's own, and no part of the vendored templates.
func IsUsers(fleetDir, file string) bool {
	return translator{fleetDir: fleetDir}.isUsers(evaluator.Frame{File: file})
}
