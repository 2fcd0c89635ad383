// Package charts judges and compares what the Helm charts of a fleet's Applications render.
package charts

import (
	"context"
	"fmt"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/helm"
	"fleetgen/internal/kube/argocd"
)

// Report is the verdict on a render's charts, with one entry for each cause.
type Report struct {
	Releases int // that rendered
	Findings []problem.Finding
	Warnings problem.List
}

// Check renders the charts of every Application in a render. An error means that some could not be judged.
func Check(ctx context.Context, renderer *helm.Renderer, rendered *render.Render) (Report, error) {
	apps, err := applicationsOf(rendered)
	if err != nil {
		return Report{}, err
	}
	results, err := renderer.RenderAll(ctx, apps)
	if err != nil {
		return Report{}, err
	}
	report := Report{Warnings: warningsOf(results)}
	for _, result := range results {
		report.Releases += len(result.Releases)
		report.Findings = append(report.Findings, result.Faults...)
		report.Findings = append(report.Findings, result.Unstable...)
	}
	for _, clash := range clashes(rendered, results) {
		report.Findings = append(report.Findings, problem.Finding{Rule: clashRule, Problem: clash})
	}
	report.Findings = problem.Merge(report.Findings)
	return report, nil
}

func applicationsOf(rendered *render.Render) (apps []helm.Application, err error) {
	for _, leaf := range rendered.Leaves {
		for _, file := range leaf.Files {
			if !slices.ContainsFunc(file.Objects, argocd.IsApplication) {
				continue
			}
			inFile, err := helm.ApplicationsIn(leaf.String(), file.Data)
			if err != nil {
				return nil, fmt.Errorf("cannot read the Applications in %s: %w", file.Path, err)
			}
			apps = append(apps, inFile...)
		}
	}
	return apps, nil
}

func warningsOf(results []helm.Result) (warnings problem.List) {
	for _, result := range results {
		warnings = append(warnings, result.Warnings...)
	}
	return warnings.Merged()
}
