package charts

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/helm"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
)

// Workloads is what the charts on two sides of a comparison render.
type Workloads struct {
	Files    []diff.File  // one for each release, at _helm/LEAF/APPLICATION/RELEASE.yaml
	Skipped  problem.List // why the old side's charts do not render, for leaves that are therefore left out
	Warnings problem.List // about the new side

	secrets map[string]secretTexts // of both sides, by leaf
}

// Compare renders the Applications on both sides of files. A chart that fails on the new side is an error.
func Compare(ctx context.Context, files []diff.File, before, after *helm.Renderer) (Workloads, error) {
	var oldApps, newApps []helm.Application
	group := []byte(argocd.Group + "/")
	for _, file := range files {
		if bytes.Contains(file.Old, group) || bytes.Contains(file.New, group) {
			// The comparison of the file itself reports one that cannot be parsed.
			old, _ := helm.ApplicationsIn(file.Owner, file.Old)
			current, _ := helm.ApplicationsIn(file.Owner, file.New)
			oldApps = append(oldApps, old...)
			newApps = append(newApps, current...)
		}
	}
	current, err := after.RenderAll(ctx, newApps)
	if err != nil {
		return Workloads{}, err
	}
	workloads := Workloads{Warnings: warningsOf(current)}
	if broken, _ := faultsOf(current); len(broken) > 0 {
		return workloads, broken
	}
	old, err := before.RenderAll(ctx, oldApps)
	if err != nil {
		return workloads, err
	}
	workloads.secrets = secretsOf(slices.Concat(old, current))
	var skipped map[string]bool
	workloads.Skipped, skipped = faultsOf(old)
	isSkipped := func(result helm.Result) bool { return skipped[result.Leaf] }
	workloads.Files = pair(slices.DeleteFunc(old, isSkipped), slices.DeleteFunc(current, isSkipped))
	return workloads, nil
}

func faultsOf(results []helm.Result) (problems problem.List, leaves map[string]bool) {
	leaves = map[string]bool{}
	for _, result := range results {
		if len(result.Faults) > 0 {
			problems = append(problems, problem.Of(result.Faults)...)
			leaves[result.Leaf] = true
		}
	}
	return problems.Merged(), leaves
}

// pair lines up the releases of both sides as files.
func pair(old, current []helm.Result) []diff.File {
	var files []diff.File
	positions := map[string]int{}
	at := func(file releaseFile) *diff.File {
		if _, known := positions[file.path]; !known {
			positions[file.path] = len(files)
			files = append(files, diff.File{Owner: file.leaf, Path: file.path})
		}
		return &files[positions[file.path]]
	}
	for _, file := range filesOf(old) {
		paired := at(file)
		paired.Old = append(paired.Old, file.text...)
	}
	for _, file := range filesOf(current) {
		paired := at(file)
		paired.New = append(paired.New, file.text...)
	}
	return files
}

type releaseFile struct {
	leaf, path string
	text       []byte
}

func filesOf(results []helm.Result) (files []releaseFile) {
	for _, result := range results {
		for _, release := range result.Releases {
			release.Settle()
			path := fmt.Sprintf("_helm/%s/%s/%s.yaml", result.Leaf, result.ID.Name, release.Name)
			file := releaseFile{leaf: result.Leaf, path: path}
			for _, object := range release.Objects {
				file.text = manifest.AppendYAML(append(file.text, "---\n"...), object.Fields)
			}
			if len(file.text) > 0 {
				files = append(files, file)
			}
		}
	}
	return files
}
