package helm

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"sigs.k8s.io/yaml"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/diff"
)

// Workloads is what the charts on two sides of a comparison render.
type Workloads struct {
	Files    []diff.File  // one for each release, at _helm/LEAF/APPLICATION/RELEASE.yaml
	Skipped  problem.List // why the old side's charts do not render, for leaves that are therefore left out
	Warnings problem.List // about the new side
}

// Compare renders the Applications on both sides of files. A chart that fails on the new side is an error.
func Compare(ctx context.Context, files []diff.File, before, after *Renderer) (Workloads, error) {
	var oldApps, newApps []Application
	for _, file := range files {
		if bytes.Contains(file.Old, []byte("argoproj.io/")) || bytes.Contains(file.New, []byte("argoproj.io/")) {
			// The comparison of the file itself reports one that cannot be parsed.
			old, _ := applicationsIn(file.Owner, file.Old)
			current, _ := applicationsIn(file.Owner, file.New)
			oldApps, newApps = append(oldApps, old...), append(newApps, current...)
		}
	}
	current, err := after.attemptAll(ctx, newApps)
	if err != nil {
		return Workloads{}, err
	}
	var warnings causes
	for _, attempt := range current {
		warnings.addError(attempt.warnings.Err(), attempt.Leaf)
	}
	result := Workloads{Warnings: warnings.problems()}
	if broken, _ := faultsOf(current); len(broken) > 0 {
		return result, broken
	}
	old, err := before.attemptAll(ctx, oldApps)
	if err != nil {
		return result, err
	}
	var skipped map[string]bool
	result.Skipped, skipped = faultsOf(old)
	isSkipped := func(a attempt) bool { return skipped[a.Leaf] }
	result.Files, err = pair(slices.DeleteFunc(old, isSkipped), slices.DeleteFunc(current, isSkipped))
	return result, err
}

func faultsOf(attempts []attempt) (problems problem.List, leaves map[string]bool) {
	var faults causes
	leaves = map[string]bool{}
	for _, attempt := range attempts {
		for _, err := range attempt.errs {
			faults.addError(err, attempt.Leaf)
			leaves[attempt.Leaf] = true
		}
	}
	return faults.problems(), leaves
}

func pair(old, current []attempt) (files []diff.File, err error) {
	positions := map[string]int{}
	for side, attempts := range [][]attempt{old, current} {
		for _, attempt := range attempts {
			for _, release := range attempt.releases {
				path := fmt.Sprintf("_helm/%s/%s/%s.yaml", attempt.Leaf, attempt.ID.Name, release.Name)
				release.settle()
				for _, object := range release.Objects {
					if _, known := positions[path]; !known {
						positions[path] = len(files)
						files = append(files, diff.File{Owner: attempt.Leaf, Path: path})
					}
					document, err := yaml.Marshal(object.Fields)
					if err != nil {
						return nil, err
					}
					text := []*[]byte{&files[positions[path]].Old, &files[positions[path]].New}[side]
					*text = append(append(*text, "---\n"...), document...)
				}
			}
		}
	}
	return files, nil
}
