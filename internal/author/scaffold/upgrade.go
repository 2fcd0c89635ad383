package scaffold

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/author/change"
	"fleetgen/internal/author/seal"
	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
)

// oldDraft is what an earlier release left in templates/ if it was killed during an upgrade.
const oldDraft = ".fleetgen.tmp"

// Upgraded lists the absolute paths that an upgrade changed.
type Upgraded struct {
	Written, Removed []string
}

// Upgrade renews dir/templates. It changes nothing if a name that the fleet has declared would clash with the new
// template or, unless forced, if a local edit would be lost.
func Upgrade(dir string, templates fs.FS, force bool) (Upgraded, error) {
	dir = filepath.Join(files.RealPath(dir), templatesDir)
	root, err := os.OpenRoot(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return Upgraded{}, problem.In(dir, "does not exist, so there is nothing to upgrade").
			WithHint("Give the directory that holds templates/, or create it with `fleetgen init`.")
	}
	if err != nil {
		return Upgraded{}, cannotRead(dir, err)
	}
	defer root.Close()

	shipped, err := filesOf(templates)
	if err != nil {
		return Upgraded{}, err
	}
	job := upgrade{root: root, shipped: map[string]string{}}
	for _, template := range shipped {
		job.shipped[template.path] = seal.Checksum(template.content)
	}
	job.recorded, err = readRecord(dir, root.FS())
	if err != nil {
		return Upgraded{}, err
	}
	if !force {
		if err := job.edits().Err(); err != nil {
			return Upgraded{}, err
		}
	}
	if err := nameClashes(filepath.Dir(dir), root.FS(), templates).Err(); err != nil {
		return Upgraded{}, err
	}
	// The record goes last. Until then each file matches either it or the new version,
	// so an upgrade that was killed does not look like an edit.
	return job.apply(append(shipped, recordOf(shipped)))
}

type upgrade struct {
	root              *os.Root
	recorded, shipped map[string]string // checksums by path
}

func (u *upgrade) absolute(name string) string {
	return filepath.Join(u.root.Name(), filepath.FromSlash(name))
}

func (u *upgrade) edits() problem.List {
	const remedy = "Nothing was changed. Move what you need into the fleet's root module, then add --force."
	names := maps.Clone(u.recorded)
	maps.Copy(names, u.shipped)
	var problems problem.List
	for _, name := range slices.Sorted(maps.Keys(names)) {
		path := u.absolute(name)
		found, err := seal.Read(u.root.FS(), name)
		if err != nil {
			problems = append(problems, cannotRead(path, err))
			continue
		}
		switch found.State(u.shipped[name], u.recorded[name]) {
		case seal.Foreign:
			foreign := problem.In(path, "is not listed in %s, and the upgrade would overwrite it", recordName)
			problems = append(problems, foreign.WithHint(remedy))
		case seal.Edited:
			problems = append(problems, problem.In(path, "has local edits, which the upgrade would lose").WithHint(remedy))
		}
	}
	return problems
}

// apply removes before it writes, because a new name may differ from an old one only in case.
func (u *upgrade) apply(shipped []file) (Upgraded, error) {
	var done Upgraded
	set := change.Set{Within: u.root.Name(), Remedy: "Once that is mended, run the upgrade again."}
	set.Remove(u.absolute(oldDraft))
	for _, name := range slices.Sorted(maps.Keys(u.recorded)) {
		if _, kept := u.shipped[name]; kept {
			continue
		}
		path := u.absolute(name)
		set.Remove(path)
		if files.Exists(path) {
			done.Removed = append(done.Removed, path)
		}
	}
	for _, file := range shipped {
		if !u.isCurrent(file, done.Removed) {
			set.Replace(u.absolute(file.path), file.content)
			done.Written = append(done.Written, u.absolute(file.path))
		}
	}
	if _, err := set.Apply(); err != nil {
		return Upgraded{}, err
	}
	return done, nil
}

// isCurrent reports whether a file needs no writing. Where case is ignored, it may be one that is about to be removed.
func (u *upgrade) isCurrent(wanted file, removed []string) bool {
	if slices.ContainsFunc(removed, func(path string) bool { return strings.EqualFold(path, u.absolute(wanted.path)) }) {
		return false
	}
	found, err := seal.Read(u.root.FS(), wanted.path) // writing it reports what is wrong
	return err == nil && found.State(seal.Checksum(wanted.content), "") == seal.Current
}
