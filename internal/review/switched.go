package review

import (
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
)

// switchNotes says which leaves now render charts that Argo CD did. withHelm means that all old charts are known.
func switchNotes(switched []fleet.Installation, withHelm bool) (notes []string) {
	var compared, unknown []string
	for _, each := range switched {
		if withHelm || each.Rendered() {
			compared = append(compared, each.Leaf)
		} else {
			unknown = append(unknown, each.Leaf)
		}
	}
	const subject = "a chart switches to `render = true` in "
	if len(compared) > 0 {
		notes = append(notes, subject+problem.Some(compared, 3)+
			"; its objects stay in the cluster, and are listed only where they change")
	}
	if len(unknown) > 0 {
		notes = append(notes, subject+problem.Some(unknown, 3)+
			", and its old form does not render from the vendored copies; its objects are listed as added, "+
			"though they may be in the cluster: --helm compares them")
	}
	return notes
}
