// Package charts judges and compares what the Helm charts of a fleet's Applications render.
package charts

import (
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/render"
)

// Report is the verdict on a render's charts, with one entry for each cause.
type Report struct {
	Releases int // that rendered
	Findings []problem.Finding
}

// Check judges how the charts of a render's Applications have rendered.
func Check(rendered *render.Render, installations []fleet.Installation) Report {
	var report Report
	for _, each := range installations {
		report.Releases += len(each.Releases)
		report.Findings = append(report.Findings, each.Faults...)
		report.Findings = append(report.Findings, each.Unstable...)
	}
	for _, clash := range clashes(rendered, installations) {
		report.Findings = append(report.Findings, problem.Finding{Rule: clashRule, Problem: clash})
	}
	report.Findings = problem.Merge(report.Findings)
	return report
}
