package importcrd

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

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

// Change is a module, and what writing it does.
type Change struct {
	Module
	Action Action
}

// Plan compares the modules with their files. Unless forced, it refuses to lose what no import wrote.
func Plan(modules []Module, force bool) ([]Change, error) {
	const remedy = "Move what you need into a module of your own, then add --force."
	var changes []Change
	var faults problem.List
	for _, module := range modules {
		change, name := Change{Module: module}, module.definition.name()
		switch present, err := readModule(module.Path); {
		case errors.Is(err, fs.ErrNotExist):
			change.Action = Created
		case err != nil:
			faults = append(faults, problem.In(module.Path, "cannot be replaced: %v", files.Cause(err)))
		case bytes.Equal(present, module.text):
			change.Action = Unchanged
		case isPristine(name, present):
			change.Action = Updated
		case force:
			change.Action = Overwritten
		case isFrom(name, present):
			faults = append(faults, problem.In(module.Path, "has local edits, which the import would lose").WithHint(remedy))
		default:
			faults = append(faults, problem.In(module.Path, "was not generated from %s, and the import would overwrite it", name).WithHint(remedy))
		}
		changes = append(changes, change)
	}
	return changes, faults.Err()
}

// Apply puts the module in place whole, or not at all.
func (c Change) Apply() error {
	if c.Action == Unchanged {
		return nil
	}
	if err := replace(c.Path, c.text); err != nil {
		return problem.In(c.Path, "cannot be written: %v", files.Cause(err)).WithHint("Once that is mended, run the import again.")
	}
	return nil
}

func replace(path string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".fleetgen-*.tmp")
	if err != nil {
		return err
	}
	_, err = draft.Write(text)
	if err = errors.Join(err, draft.Chmod(0o644), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name()) // the failure that led here is the one to report
	}
	return err
}

// Unserved warns of the modules of versions that the CRDs no longer serve. They stay, as a fleet may import them.
func Unserved(modules []Module) (warnings problem.List) {
	for _, module := range modules {
		if !module.preferred {
			continue
		}
		dir, name := filepath.Dir(module.Path), module.definition.name()
		entries, _ := os.ReadDir(dir) // without the directory there is nothing to warn of
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			if slices.ContainsFunc(modules, func(other Module) bool { return other.Path == path }) {
				continue
			}
			if text, err := readModule(path); err == nil && isFrom(name, text) {
				warnings = append(warnings, problem.In(path, "%s no longer serves this version", name).
					WithHint("Import %s in its place, then delete it.", filepath.Base(module.Path)))
			}
		}
	}
	return warnings
}

// readModule ignores CRLF, which git may bring in on checkout.
func readModule(path string) ([]byte, error) {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	text, err := os.ReadFile(path)
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), err
}
