package helm

import (
	"cmp"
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

// args lets a source's own settings win.
func (c Capabilities) args(helm *settings) (args []string) {
	if version := cmp.Or(helm.KubeVersion, c.KubeVersion); version != "" {
		args = append(args, "--kube-version="+version)
	}
	if len(helm.APIVersions) > 0 {
		c.APIVersions = helm.APIVersions
	}
	for _, version := range c.APIVersions {
		args = append(args, "--api-versions="+version)
	}
	return args
}

// Deployable is what the charts of an Application put into one cluster.
type Deployable struct {
	Objects  []manifest.Object
	Varying  []manifest.ID // those that differ on every render, in fields that the Application ignores
	Warnings problem.List
}

// RenderFor renders one Application for a known cluster. It refuses charts on which Argo CD would never settle.
func (r *Renderer) RenderFor(ctx context.Context, app Application, target Capabilities) (Deployable, error) {
	result := (&Renderer{program: r.program, repos: r.repos, target: target}).attempt(ctx, app)
	deployable := Deployable{Warnings: result.warnings}
	for _, release := range result.releases {
		deployable.Objects = append(deployable.Objects, release.Objects...)
		for _, finding := range release.unstable(result.spec) {
			result.errs = append(result.errs, finding)
		}
		for _, w := range release.variations() {
			if !slices.Contains(deployable.Varying, w.object.ID) {
				deployable.Varying = append(deployable.Varying, w.object.ID)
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
