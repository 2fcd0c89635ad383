package fleet

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/git"
	"fleetgen/internal/git/gaps"
)

// PolicySuffix ends the name of a policy file.
const PolicySuffix = ".policy.yaml"

// PolicyCandidates lists the fleet's policy files, and the other files whose names suggest that they were meant as one.
// It refuses to leave out a policy file that git has and the checkout hides.
func (f *Fleet) PolicyCandidates(ctx context.Context) ([]string, error) {
	missing, err := f.gaps(f.Tree.Dir)
	if err != nil {
		return nil, err
	}
	hidden := missing.Below(f.Tree.Dir, func(gap gaps.Gap, names []string) bool {
		dir := names[:len(names)-1]
		governs := len(dir) == 0 || len(dir) <= leafDepth && mayHoldLeaf(f.Selection, dir)
		return governs && strings.HasSuffix(gap.Path, PolicySuffix)
	})
	if err := gaps.Refuse(hidden); err != nil {
		return nil, err
	}
	return f.found.policies.get(func() ([]string, error) { return f.findPolicyCandidates(ctx) })
}

func (f *Fleet) findPolicyCandidates(ctx context.Context) (paths []string, err error) {
	if f.snapshot != nil { // it has not copied the files that git filters
		isPolicy := func(file git.File) bool { return strings.HasSuffix(file.Copy, PolicySuffix) }
		if err := f.snapshot.Fill(ctx, f.Tree.Dir, isPolicy); err != nil {
			return nil, err
		}
	}
	skipped := []string{files.RealPath(f.Out), filepath.Join(f.Tree.Dir, "templates")}
	err = filepath.WalkDir(f.Tree.Dir, func(path string, entry fs.DirEntry, err error) error {
		name := filepath.Base(path)
		switch {
		case err != nil || path == f.Tree.Dir:
			return err
		case entry.IsDir() && (name[0] == '.' || slices.Contains(skipped, path)):
			return filepath.SkipDir
		case !entry.IsDir() && !isModule(name) && strings.Contains(strings.ToLower(name), "polic"):
			paths = append(paths, path)
		}
		return nil
	})
	if err == nil && f.snapshot != nil {
		_, err = f.snapshot.Provide(ctx, paths) // what links lead to
	}
	return paths, err
}
