package charts

import (
	"fmt"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
)

// Workloads is what the charts on two sides of a comparison render.
type Workloads struct {
	Files   []diff.File  // one for each release, at _helm/LEAF/APPLICATION/RELEASE.yaml
	Skipped problem.List // why the old side's charts do not render, for leaves that are therefore left out

	secrets map[string]secretTexts // of both sides, by leaf
}

// Compare lines up what the charts render on both sides. It writes over the fields that vary from render to render.
func Compare(before, after []fleet.Installation) Workloads {
	workloads := Workloads{Skipped: fleet.ChartFaults(before), secrets: secretsOf(slices.Concat(before, after))}
	skipped := map[string]bool{}
	for _, each := range before {
		skipped[each.Leaf] = skipped[each.Leaf] || len(each.Faults) > 0
	}
	isSkipped := func(each fleet.Installation) bool { return skipped[each.Leaf] }
	workloads.Files = pair(slices.DeleteFunc(before, isSkipped), slices.DeleteFunc(after, isSkipped))
	return workloads
}

// pair lines up the releases of both sides as files.
func pair(old, current []fleet.Installation) []diff.File {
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

func filesOf(results []fleet.Installation) (files []releaseFile) {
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
