package scaffold

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/tree"
)

const leafSource = "amends \"...\"\n"

// Added lists leaf modules by absolute path.
type Added struct {
	Created  []string
	Existing []string // asked for, and left alone
}

// clusterSource gives the cluster directories that a pattern picks from, for each env.
// If it is nil, a glob picks from the directories that exist.
type clusterSource func(envs []tree.ID) (map[tree.ID][]string, error)

// New creates the leaves that patterns name: all of them, or none.
// A pattern is APP/ENV/CLUSTER. The fleet directory may precede it, and a root module's name follow it.
// With a selector, the last part of each picks from the matching clusters of the cluster table.
func New(ctx context.Context, target *fleet.Fleet, patterns []string, selector Selector) (Added, error) {
	if selector.Labels == nil {
		return addLeaves(target.Tree, patterns, nil)
	}
	return addLeaves(target.Tree, patterns, func(envs []tree.ID) (map[tree.ID][]string, error) {
		return selector.clusters(ctx, target, envs)
	})
}

func addLeaves(layout *tree.Fleet, patterns []string, clusters clusterSource) (Added, error) {
	var problems problem.List
	roots := map[tree.ID][]string{}
	for _, text := range patterns {
		pattern, err := parsePattern(layout, text)
		if err != nil {
			problems = append(problems, problem.From(err)...)
			continue
		}
		ids, err := pattern.expand(layout, clusters)
		problems = append(problems, problem.From(err)...)
		for _, id := range ids {
			roots[id] = append(roots[id], rootsWanted(layout, id, pattern.root)...)
		}
	}
	ids := slices.SortedFunc(maps.Keys(roots), tree.ID.Compare)
	problems = append(problems, CaseClashes(ids)...)

	var added Added
	var missing []file
	for _, id := range ids {
		if err := layout.CheckNew(id); err != nil {
			problems = append(problems, problem.From(err)...)
		} else if len(roots[id]) == 0 {
			problems = append(problems, problem.In("", "%s could use any of %s", id, strings.Join(layout.Roots, ", ")).
				WithHint("Name the one you mean: %s.", path.Join(id.String(), layout.Roots[0])))
		}
		for _, root := range slices.Compact(slices.Sorted(slices.Values(roots[id]))) {
			module := filepath.Join(layout.Dir, id.App, id.Env, id.Cluster, root)
			if info, err := os.Lstat(module); err == nil && !info.IsDir() {
				added.Existing = append(added.Existing, module)
			} else {
				missing = append(missing, file{module, []byte(leafSource)})
			}
		}
	}
	if len(problems) > 0 {
		return Added{}, problems
	}
	set := creating(missing)
	if _, err := set.Apply(); err != nil {
		return Added{}, err
	}
	added.Created = set.Paths()
	return added, nil
}

// rootsWanted gives an existing leaf no further module, unless the user named one.
func rootsWanted(layout *tree.Fleet, id tree.ID, named string) []string {
	if named != "" {
		return []string{named}
	}
	leaf, found := layout.Leaf(id)
	if !found {
		return layout.RootsFor(id)
	}
	roots := make([]string, len(leaf.Modules))
	for i, module := range leaf.Modules {
		roots[i] = filepath.Base(module)
	}
	return roots
}

// CaseClashes finds the leaves whose directories macOS and Windows would merge.
func CaseClashes(ids []tree.ID) problem.List {
	var problems problem.List
	spellings := map[string]string{}
	for _, id := range ids {
		for _, dir := range []string{id.App, id.App + "/" + id.Env, id.String()} {
			if other, seen := spellings[strings.ToLower(dir)]; seen && other != dir {
				problems = append(problems, problem.In("", "%q and %q differ only in case", other, dir).
					WithHint("macOS and Windows would merge the two. Use one spelling."))
				break
			}
			spellings[strings.ToLower(dir)] = dir
		}
	}
	return problems
}
