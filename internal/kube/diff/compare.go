package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/kube/manifest"
)

// Fleet is what a comparison needs to know besides the files. The zero value means that they are all there is.
type Fleet struct {
	// ClusterNames gives the cluster of each owner, which counts where it has no Application.
	ClusterNames map[string]string
	// Partial means that there are other owners.
	Partial bool
	// Neighbours returns the files of the other owners that share a cluster with some owners.
	// If it is set, it is called once, and only if an object may have moved.
	Neighbours func(owners []string) ([]File, error)
	// ClusterScoped, if set, is asked about a custom kind whose CRD is not among the files.
	ClusterScoped func(group, kind string) bool
}

// Compare is [Fleet.Compare] for files that stand alone.
func Compare(files []File) (*Result, error) { return Fleet{}.Compare(files) }

// Compare finds the objects that differ, and their fates. A file that cannot be parsed is a difference, not an error.
func (f Fleet) Compare(files []File) (*Result, error) {
	owners, err := compareOwners(files)
	if err != nil {
		return nil, err
	}
	neighbours, err := f.neighboursOf(owners)
	if err != nil {
		return nil, err
	}
	result := &Result{Fates: f.predict(slices.Concat(owners, neighbours))}
	for _, owner := range owners {
		result.Owners = append(result.Owners, owner.name)
		if owner.hasNew && !owner.hasOld {
			result.AddedOwners = append(result.AddedOwners, owner.name)
		}
		if owner.hasOld && !owner.hasNew {
			result.RemovedOwners = append(result.RemovedOwners, owner.name)
		}
		for _, object := range owner.objects {
			result.Objects = append(result.Objects, *object)
		}
		result.Reformatted = append(result.Reformatted, owner.reformatted...)
	}
	slices.Sort(result.Reformatted)
	return result, nil
}

// compareOwners returns them sorted by name.
func compareOwners(files []File) ([]*owner, error) {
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
	names := slices.Sorted(maps.Keys(byOwner))
	owners := make([]*owner, len(names))
	var pool manifest.Pool
	parallel.Do(len(owners), func(i int) { owners[i] = compareOwner(names[i], byOwner[names[i]], &pool) })
	return owners, nil
}

func (f Fleet) neighboursOf(owners []*owner) ([]*owner, error) {
	var names []string
	for _, o := range owners {
		comesOrGoes := slices.ContainsFunc(o.objects, func(object *Object) bool { return object.Action != Changed })
		if comesOrGoes || o.isRedeployed() {
			names = append(names, o.name)
		}
	}
	if f.Neighbours == nil || len(names) == 0 {
		return nil, nil
	}
	files, err := f.Neighbours(names)
	if err != nil {
		return nil, err
	}
	neighbours, err := compareOwners(files)
	for _, o := range neighbours {
		o.neighbour = true
	}
	return neighbours, err
}

func byIdentity(a, b *Object) int {
	return cmp.Or(a.ID.Compare(b.ID), cmp.Compare(a.File, b.File))
}
