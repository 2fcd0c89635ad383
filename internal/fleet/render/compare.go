package render

import (
	"fleetgen/internal/fleet/outdir"
	"fleetgen/internal/kube/diff"
)

// Pair lines up the files of two renders for [diff.Compare].
func Pair(old, current *Render) []diff.File {
	type key struct{ owner, path string }
	var files []diff.File
	positions := map[key]int{}
	for _, leaf := range old.Leaves {
		for _, file := range leaf.Files {
			positions[key{leaf.String(), file.Path}] = len(files)
			files = append(files, diff.File{Owner: leaf.String(), Path: file.Path, Old: present(file.Data)})
		}
	}
	for _, leaf := range current.Leaves {
		for _, file := range leaf.Files {
			if position, paired := positions[key{leaf.String(), file.Path}]; paired {
				files[position].New = present(file.Data)
			} else {
				files = append(files, diff.File{Owner: leaf.String(), Path: file.Path, New: present(file.Data)})
			}
		}
	}
	return files
}

// PairPlan lines up an output directory and its render likewise.
func PairPlan(plan *outdir.Plan) []diff.File {
	files := make([]diff.File, len(plan.Changes))
	for i, change := range plan.Changes {
		files[i] = diff.File{Owner: change.Owner, Path: change.Path}
		if change.Action != outdir.Create {
			files[i].Old = present(change.Old)
		}
		if change.Action != outdir.Remove {
			files[i].New = present(change.New)
		}
	}
	return files
}

// present keeps an empty file apart from an absent one.
func present(data []byte) []byte {
	if data == nil {
		return []byte{}
	}
	return data
}
