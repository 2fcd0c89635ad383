package outdir

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
)

const moveHint = "Move it away, and run again."

// removal lists files to prune and the folders that this empties, innermost first.
type removal struct {
	files   []string
	folders []string
}

// removals divides what is pruned into that which stands in the way of a write and the rest.
// Anything else that stands in the way is an error.
func (p *planner) removals() (early, late removal, err error) {
	going, vacated := pathSet{}, pathSet{}
	for _, s := range p.sorted {
		if s.unit == nil {
			// Even if the file is absent: an interrupted run may have left its folder.
			vacated.addParents(s.path)
			going[s.path] = s.pruned()
		}
	}
	folders := slices.Sorted(maps.Keys(vacated))
	slices.Reverse(folders)
	folders = slices.DeleteFunc(folders, func(folder string) bool {
		_, exists := p.folders[folder]
		needed := p.names[fold(folder)]
		if !exists || needed.folder && needed.path == folder || p.survivor(folder, going) != "" {
			return true
		}
		going[folder] = true
		return false
	})

	obstacles, err := p.obstacles(going, vacated)
	if err != nil {
		return early, late, err
	}
	phase := func(path string) *removal {
		if obstacles.contains(path) {
			return &early
		}
		return &late
	}
	for _, s := range p.sorted {
		if s.pruned() {
			r := phase(s.path)
			r.files = append(r.files, s.path)
		}
	}
	for _, folder := range folders {
		r := phase(folder)
		r.folders = append(r.folders, folder)
	}
	return early, late, nil
}

// survivor returns the first path that keeps folder from being emptied, or "".
func (p *planner) survivor(folder string, going pathSet) string {
	for _, name := range slices.Sorted(maps.Keys(p.folders[folder])) {
		if path := join(folder, name); !going[path] {
			if inner := p.survivor(path, going); inner != "" {
				return inner
			}
			return path
		}
	}
	return ""
}

// obstacles returns the paths that must go before the render can be written.
func (p *planner) obstacles(going, vacated pathSet) (pathSet, error) {
	obstacles := pathSet{}
	var faults problem.List
	for folder, entries := range p.folders {
		for name, kind := range entries {
			path := join(folder, name)
			if s := p.slots[path]; s != nil && s.unit != nil && s.onDisk {
				continue // nearly all are, and folding is slow
			}
			needed, isNeeded := p.names[fold(path)]
			var fault problem.Problem
			switch {
			case !kind.IsDir() && !kind.IsRegular() && (isNeeded || vacated[path] || p.slots[path] != nil):
				fault = problem.In(p.dir.abs(path), "%s is on a path that fleetgen would write or prune", describe(kind))
			case !isNeeded, needed.path == path && needed.folder == kind.IsDir():
				continue
			case going[path]:
				obstacles[path] = true
				continue
			case needed.path != path:
				fault = problem.In(p.dir.abs(path), "this differs only in case from %s, which %s renders",
					needed.path, needed.owner)
			case needed.folder:
				fault = problem.In(p.dir.abs(path), "a file is where %s needs a folder", needed.owner)
			default:
				fault = problem.In(p.dir.abs(path), "a folder is where %s needs a file", needed.owner)
			}
			fault.Hint = moveHint
			if kept := p.survivor(path, going); kept != "" {
				fault.Hint = "It holds " + problem.Path(p.dir.abs(kept)) + ", which is not fleetgen's to remove. " + moveHint
			}
			faults = append(faults, fault)
		}
	}
	slices.SortFunc(faults, func(a, b problem.Problem) int { return strings.Compare(a.File, b.File) })
	return obstacles, faults.Err()
}

func describe(kind fs.FileMode) string {
	switch {
	case kind&fs.ModeSymlink != 0:
		return "a symbolic link"
	case kind.IsDir():
		return "a folder"
	case kind.IsRegular():
		return "a file"
	default:
		return "a special file"
	}
}
