package render

import (
	"path/filepath"

	"fleetgen/evaluator"
)

// isAboutRenderedChart reports whether the template threw one of its own errors about a rendered chart.
// Those hold names, and what package helm has redacted already; a second filter would garble them.
func (t translator) isAboutRenderedChart(err *evaluator.Error) bool {
	thrown := false
	for _, frame := range err.Frames {
		switch name := filepath.Base(frame.File); {
		case t.isUsers(frame), name == "errors.pkl":
		case name == "helmErrors.pkl":
			thrown = true
		default:
			return thrown && (name == "RenderedChart.pkl" || name == "renderedCharts.pkl")
		}
	}
	return false
}
