package fleet

import (
	"bytes"
	"context"
	"slices"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/helm"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
)

// SwitchedCharts finds the charts that Argo CD rendered on the old side of the files, and that the leaves now render
// themselves. It renders them as they were, from the fleet's copies: one at another version has a failure.
func (f *Fleet) SwitchedCharts(ctx context.Context, files []diff.File, leaves []render.Leaf) ([]Installation, error) {
	owners := map[string]*render.Leaf{}
	for i, leaf := range leaves {
		if len(leaf.RenderedCharts) > 0 {
			owners[leaf.Application.File] = &leaves[i]
		}
	}
	var switched []Installation
	for _, file := range files {
		leaf := owners[file.Path]
		if leaf == nil || bytes.Equal(file.Old, file.New) {
			continue
		}
		apps, _ := helm.ApplicationsIn(leaf.String(), file.Old) // the comparison reports a damaged file
		for _, app := range apps {
			sources := slices.DeleteFunc(manifest.ListAt(app.Fields, "spec", "sources"), func(source manifest.Value) bool {
				release := manifest.TextAt(source, "helm", "releaseName")
				isIt := func(chart render.RenderedChart) bool { return chart.Release == release }
				return !slices.ContainsFunc(leaf.RenderedCharts, isIt)
			})
			if len(sources) > 0 {
				manifest.MapAt(app.Fields, "spec")["sources"] = sources
				old := &render.File{Path: file.Path, Data: file.Old}
				switched = append(switched, Installation{helm.Result{Application: app}, leaf, old, leaf.Facts})
			}
		}
	}
	if len(switched) == 0 {
		return nil, nil
	}
	shared := f.helm()
	defer shared.store.Close()
	rounds := chartRounds{shared.renderer.Reading(f.Copies()), customAPIs{}}
	return switched, rounds.render(ctx, pointersTo(switched))
}
