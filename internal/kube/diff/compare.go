package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"fleetgen/internal/base/parallel"
)

// Compare finds the objects that differ. A file that cannot be parsed is a difference, not an error.
func Compare(files []File) (*Result, error) {
	byOwner := map[string][]File{}
	seen := make(map[[2]string]bool, len(files))
	for _, file := range files {
		key := [2]string{file.Owner, file.Path}
		if seen[key] {
			return nil, fmt.Errorf("cannot compare %s: it is listed twice for %s", file.Path, file.Owner)
		}
		seen[key] = true
		byOwner[file.Owner] = append(byOwner[file.Owner], file)
	}
	result := &Result{Owners: slices.Sorted(maps.Keys(byOwner))}
	owners := make([]owner, len(result.Owners))
	parallel.Do(len(owners), func(i int) {
		owners[i] = compareOwner(result.Owners[i], byOwner[result.Owners[i]])
	})
	for _, owner := range owners {
		if owner.hasNew && !owner.hasOld {
			result.AddedOwners = append(result.AddedOwners, owner.name)
		}
		if owner.hasOld && !owner.hasNew {
			result.RemovedOwners = append(result.RemovedOwners, owner.name)
		}
		result.Objects = append(result.Objects, owner.objects...)
		result.Reformatted = append(result.Reformatted, owner.reformatted...)
	}
	slices.Sort(result.Reformatted)
	return result, nil
}

func byIdentity(a, b Object) int {
	return cmp.Or(a.ID.Compare(b.ID), cmp.Compare(a.File, b.File))
}
