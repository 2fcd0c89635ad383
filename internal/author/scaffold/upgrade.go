package scaffold

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
)

// Upgraded lists the absolute paths that an upgrade changed.
type Upgraded struct {
	Written, Removed []string
}

// Upgrade renews dir/templates. Unless forced, it changes nothing if a local edit would be lost.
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
		job.shipped[template.path] = checksum(template.content)
	}
	if job.recorded, err = readRecord(dir, root.FS()); err != nil {
		return Upgraded{}, err
	}
	if !force {
		if err := job.edits().Err(); err != nil {
			return Upgraded{}, err
		}
	}
	// The record goes last. Until then each file matches either it or the new version,
	// so an interrupted upgrade does not look like an edit.
	err = job.apply(append(shipped, recordOf(shipped)))
	return job.done, err
}

type upgrade struct {
	root              *os.Root
	recorded, shipped map[string]string // checksums by path
	done              Upgraded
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
		switch sum, err := checksumAt(u.root.FS(), name); {
		case err != nil:
			problems = append(problems, cannotRead(u.absolute(name), err))
		case sum == absent, sum == u.recorded[name], sum == u.shipped[name]:
		case u.recorded[name] == absent:
			problems = append(problems,
				problem.In(u.absolute(name), "is not listed in %s, and the upgrade would overwrite it", recordName).WithHint(remedy))
		default:
			problems = append(problems,
				problem.In(u.absolute(name), "has local edits, which the upgrade would lose").WithHint(remedy))
		}
	}
	return problems
}

// apply removes before it writes, because a new name may differ from an old one only in case.
func (u *upgrade) apply(shipped []file) error {
	for _, name := range slices.Sorted(maps.Keys(u.recorded)) {
		if _, kept := u.shipped[name]; !kept {
			if err := u.remove(name); err != nil {
				return problem.In(u.absolute(name), "cannot be removed: %v", files.Cause(err))
			}
		}
	}
	for _, file := range shipped {
		if err := u.write(file); err != nil {
			return cannotWrite(u.absolute(file.path), err).WithHint("Once that is mended, run the upgrade again.")
		}
	}
	return nil
}

func (u *upgrade) remove(name string) error {
	switch err := u.root.Remove(name); {
	case err == nil:
		u.done.Removed = append(u.done.Removed, u.absolute(name))
	case !errors.Is(err, fs.ErrNotExist):
		return err
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		// Removal fails, as it should, on a directory that holds anything else.
		if info, err := u.root.Lstat(dir); err == nil && info.IsDir() {
			_ = u.root.Remove(dir)
		}
	}
	return nil
}

func (u *upgrade) write(wanted file) error {
	if sum, err := checksumAt(u.root.FS(), wanted.path); err != nil || sum == checksum(wanted.content) {
		return err
	}
	if err := u.root.MkdirAll(path.Dir(wanted.path), dirMode); err != nil {
		return err
	}
	// One fixed name, so that the next run reuses what a killed one left.
	const draft = ".fleetgen.tmp"
	err := u.root.WriteFile(draft, wanted.content, fileMode)
	if err == nil {
		err = u.root.Rename(draft, wanted.path)
	}
	if err != nil {
		_ = u.root.Remove(draft)
		return err
	}
	u.done.Written = append(u.done.Written, u.absolute(wanted.path))
	return nil
}
