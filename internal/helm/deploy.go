package helm

import (
	"context"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/manifest"
)

// Capabilities is what Argo CD tells Helm about the destination cluster.
type Capabilities struct {
	KubeVersion string
	APIVersions []string // "apps/v1" and "apps/v1/Deployment"
}

// Deployable is what the charts of an Application put into one cluster.
type Deployable struct {
	Objects  []manifest.Object
	Varying  []manifest.ID // those that differ on every render, in fields that the Application ignores
	Warnings problem.List
}

// RenderFor renders one Application for a known cluster. It refuses charts on which Argo CD would never settle.
func (r *Renderer) RenderFor(ctx context.Context, app Application, target Capabilities) (Deployable, error) {
	app.Target = target
	result := r.renderSources(ctx, app)
	deployable := Deployable{Warnings: result.warnings}
	for _, release := range result.releases {
		deployable.Objects = append(deployable.Objects, release.Objects...)
		for _, finding := range release.unstable(result.spec) {
			result.errs = append(result.errs, finding)
		}
		for _, v := range release.variations() {
			if !slices.Contains(deployable.Varying, v.object.ID) {
				deployable.Varying = append(deployable.Varying, v.object.ID)
			}
		}
	}
	if ctx.Err() != nil {
		return deployable, ctx.Err()
	}
	var failures problem.List
	for _, err := range result.errs {
		failures = append(failures, problem.From(err)...)
	}
	return deployable, failures.Charged(app.Leaf).Merged().Err()
}
