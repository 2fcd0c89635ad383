package images

import (
	"cmp"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/helm"
	"fleetgen/internal/inspect/imagetag"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
)

func usesIn(leaf render.Leaf) (uses []Use, err error) {
	for _, file := range leaf.Files {
		// CRDs are large, and run nothing.
		if !slices.ContainsFunc(file.Objects, func(id manifest.ID) bool { return !argocd.IsCRD(id) }) {
			continue
		}
		objects, err := manifest.Parse(file.Data)
		if err != nil {
			return nil, problem.In(file.Module, "Kubernetes could not read %s: %v", file.Path, err)
		}
		for _, object := range objects {
			if !argocd.IsApplication(object.ID) {
				uses = append(uses, imagesIn(object, "")...)
				continue
			}
			charts, err := helm.Application{Object: object, Leaf: leaf.String()}.Charts()
			if err != nil {
				return nil, problem.In(file.Module, "cannot read the charts in %s: %v", file.Path, err)
			}
			for _, origin := range charts {
				uses = append(uses, Use{Kind: Chart, Name: nameOf(origin), Version: origin.Version, Object: object.ID})
			}
		}
	}
	for _, chart := range leaf.RenderedCharts {
		origin, err := helm.OriginOf(chart.Source)
		if err != nil {
			return nil, problem.In("", "the fleet's template does not tell the versions of rendered charts").
				WithHint("Run `fleetgen init --upgrade`.")
		}
		uses = append(uses, Use{Kind: Chart, Name: nameOf(origin), Version: origin.Version, Release: chart.Release})
	}
	return uses, nil
}

func imagesIn(object manifest.Object, release string) (uses []Use) {
	if argocd.IsIgnoredHook(object) { // such as a chart's test, which Argo CD never runs
		return nil
	}
	for _, image := range diff.Images(object) {
		name := imagetag.Name(image.Reference)
		uses = append(uses, Use{
			Kind: Image, Name: name, Version: strings.TrimPrefix(image.Reference[len(name):], ":"),
			Object: object.ID, Field: image.Path.String(), Container: image.Container, Release: release,
		})
	}
	return uses
}

func nameOf(chart helm.Origin) string {
	return strings.TrimSuffix(chart.RepoURL+"/"+cmp.Or(chart.Chart, chart.Path), "/.")
}

func leavesChartsToArgoCD(uses []Use) bool {
	return slices.ContainsFunc(uses, func(use Use) bool { return use.Kind == Chart && argocd.IsApplication(use.Object) })
}
