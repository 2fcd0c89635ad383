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

// PairPlan lines up an output directory and its render likewise. A file that passes to another leaf is listed for both.
func PairPlan(plan *outdir.Plan) []diff.File {
	files := make([]diff.File, 0, len(plan.Changes))
	for _, change := range plan.Changes {
		file := diff.File{Owner: change.Owner, Path: change.Path}
		switch {
		case change.Action == outdir.Create:
		case change.Former != "" && change.Former != change.Owner:
			files = append(files, diff.File{Owner: change.Former, Path: change.Path, Old: present(change.Old)})
		default:
			file.Old = present(change.Old)
		}
		if change.Action != outdir.Remove {
			file.New = present(change.New)
		}
		files = append(files, file)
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
