package bootstrap

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/helm"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/manifest"
)

// gather makes a step of each object that the leaves' Applications would deploy.
func (p *Plan) gather(ctx context.Context) error {
	version, err := p.Client.Version(ctx)
	if err != nil {
		return err
	}
	apps := make([]*application, len(p.Cluster.Selected))
	for i, leaf := range p.Cluster.Selected {
		if apps[i], err = applicationOf(leaf); err != nil {
			return err
		}
	}
	target := helm.Capabilities{KubeVersion: version}
	hasCharts := slices.ContainsFunc(apps, (*application).hasCharts)
	if hasCharts {
		served, err := p.Client.Catalogue(ctx)
		if len(served.Resources) == 0 {
			return err
		}
		if len(served.Down) > 0 {
			err = errors.Join(err, fmt.Errorf("unavailable: %s", strings.Join(served.Down, ", ")))
		}
		if err != nil {
			p.warn("", problem.In("", "charts are rendered without the APIs that do not answer").WithHint("%v", err))
		}
		target.APIVersions = client.APINames(served.Resources)
	}
	// Argo CD will render the charts once this run's CRDs exist, and those may come from the charts themselves.
	// So repeat until a round brings no new API.
	earlier := len(p.warnings)
	for {
		p.Steps = nil
		p.warnings = p.warnings[:earlier]
		var failures problem.List
		for i, leaf := range p.Cluster.Selected {
			err := p.gatherLeaf(ctx, leaf, apps[i], target)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil {
				failures = append(failures, problem.From(err)...)
			}
		}
		p.defined = definedBy(p.Steps)
		known := len(target.APIVersions)
		target.APIVersions = withAPIs(target.APIVersions, p.defined)
		if !hasCharts || len(target.APIVersions) == known {
			return failures.Err()
		}
	}
}

func (p *Plan) gatherLeaf(ctx context.Context, leaf render.Leaf, app *application, target helm.Capabilities) error {
	var deployable helm.Deployable
	if app.hasCharts() {
		var err error
		deployable, err = p.charts.RenderFor(ctx, helm.Application{Object: app.Object, Leaf: leaf.String()}, target)
		for _, warning := range deployable.Warnings {
			p.warn(leaf.String(), warning)
		}
		if err != nil {
			return err
		}
	}
	for _, file := range leaf.Files {
		if !argoReads(leaf, file) {
			continue
		}
		objects, err := manifest.Parse(file.Data)
		if err != nil {
			return fmt.Errorf("%s: %w", file.Path, err)
		}
		deployable.Objects = append(deployable.Objects, objects...)
	}
	for _, object := range deployable.Objects {
		step := &Step{Leaf: leaf.String(), Wave: leaf.Application.Wave, object: object, app: app, client: p.Client}
		switch phaseOf(object) {
		case later:
			step.Action, step.Note = Leave, "a hook for Argo CD to run"
		case preSync, duringSync:
			step.createOnly = "a hook that exists"
		case noHook:
			if slices.Contains(deployable.Varying, object.ID) {
				step.createOnly = "its chart renders it differently each time"
			}
		}
		p.Steps = append(p.Steps, step)
	}
	return nil
}

// argoReads follows a directory source that does not recurse.
func argoReads(leaf render.Leaf, file render.File) bool {
	return path.Dir(file.Path) == leaf.String() && manifest.IsManifestFile(path.Base(file.Path)) &&
		!bytes.Contains(file.Data, []byte(argocd.SkipFileMarker))
}
