package importcrd

import (
	"os"
	"path/filepath"
	"slices"

	"fleetgen/internal/author/change"
	"fleetgen/internal/author/seal"
	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
)

// Action is what an import does to a file.
type Action string

// The actions.
const (
	Created     Action = "created"
	Updated     Action = "updated"
	Unchanged   Action = "unchanged"
	Overwritten Action = "overwrote"
)

// Change is a file, and what writing it does.
type Change struct {
	generated
	Action Action
}

// plan compares the wanted files with those that are there. Unless forced, it refuses to lose what no import wrote.
func plan(wanted []generated, force bool) ([]Change, error) {
	var changes []Change
	var faults problem.List
	for _, file := range wanted {
		action, err := file.action(force)
		faults = append(faults, problem.From(err)...)
		changes = append(changes, Change{generated: file, Action: action})
	}
	return changes, faults.Err()
}

func (g generated) action(force bool) (Action, error) {
	const remedy = "Move what you need into a module of your own, then add --force."
	found, err := readGenerated(g.Path)
	if err != nil {
		return "", problem.In(g.Path, "cannot be replaced: %v", files.Cause(err))
	}
	state := found.State(seal.Checksum(g.text), g.recordedChecksum(found.Content))
	switch {
	case state == seal.Absent:
		return Created, nil
	case !found.Regular:
		return "", problem.In(g.Path, "cannot be replaced: it is not a regular file")
	case state == seal.Current:
		return Unchanged, nil
	case state == seal.Outdated:
		return Updated, nil
	case force:
		return Overwritten, nil
	case state == seal.Edited:
		return "", problem.In(g.Path, "has local edits, which the import would lose").WithHint(remedy)
	}
	return "", problem.In(g.Path, "was not generated from %s, and the import would overwrite it", g.crdName).
		WithHint(remedy)
}

func write(changes []Change) error {
	set := change.Set{Remedy: "Once that is mended, run the import again."}
	for _, file := range changes {
		if file.Action != Unchanged {
			set.Replace(file.Path, file.text)
		}
	}
	_, err := set.Apply()
	return err
}

// unserved warns of the modules of versions that the CRDs no longer serve. They stay, as a fleet may import them.
func unserved(modules []Module) (warnings problem.List) {
	for _, module := range modules {
		if !module.preferred {
			continue
		}
		dir := filepath.Dir(module.Path)
		name := module.definition.name()
		entries, _ := os.ReadDir(dir) // without the directory there is nothing to warn of
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			if slices.ContainsFunc(modules, func(other Module) bool { return other.Path == path }) {
				continue
			}
			if found, err := readGenerated(path); err == nil && module.sharesCRDWith(found.Content) {
				warnings = append(warnings, problem.In(path, "%s no longer serves this version", name).
					WithHint("Import %s in its place, then delete it.", filepath.Base(module.Path)))
			}
		}
	}
	return warnings
}

func readGenerated(path string) (seal.File, error) {
	return seal.Read(os.DirFS(filepath.Dir(path)), filepath.Base(path))
}
