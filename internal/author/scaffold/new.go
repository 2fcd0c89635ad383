package scaffold

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
)

const leafSource = "amends \"...\"\n"

// Added lists leaf modules by absolute path.
type Added struct {
	Created  []string
	Existing []string // asked for, and left alone
}

// ClusterSource gives the cluster directories that a pattern picks from, for each env.
// If it is nil, a glob picks from the directories that exist.
type ClusterSource func(envs []tree.ID) (map[tree.ID][]string, error)

// New creates the leaves that patterns name: all of them, or none.
// A pattern is APP/ENV/CLUSTER. The fleet directory may precede it, and a root module's name follow it.
func New(fleet *tree.Fleet, patterns []string, clusters ClusterSource) (Added, error) {
	var problems problem.List
	roots := map[tree.ID][]string{}
	for _, text := range patterns {
		pattern, err := parsePattern(fleet, text)
		if err != nil {
			problems = append(problems, problem.From(err)...)
			continue
		}
		ids, err := pattern.expand(fleet, clusters)
		problems = append(problems, problem.From(err)...)
		for _, id := range ids {
			roots[id] = append(roots[id], rootsWanted(fleet, id, pattern.root)...)
		}
	}
	ids := slices.SortedFunc(maps.Keys(roots), tree.ID.Compare)
	problems = append(problems, CaseClashes(ids)...)

	var added Added
	var missing []file
	for _, id := range ids {
		if err := fleet.CheckNew(id); err != nil {
			problems = append(problems, problem.From(err)...)
		} else if len(roots[id]) == 0 {
			problems = append(problems, problem.In("", "%s could use any of %s", id, strings.Join(fleet.Roots, ", ")).
				WithHint("Name the one you mean: %s.", path.Join(id.String(), fleet.Roots[0])))
		}
		for _, root := range slices.Compact(slices.Sorted(slices.Values(roots[id]))) {
			module := filepath.Join(fleet.Dir, id.App, id.Env, id.Cluster, root)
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
	var err error
	added.Created, err = createAll(missing)
	return added, err
}

// rootsWanted gives an existing leaf no further module, unless the user named one.
func rootsWanted(fleet *tree.Fleet, id tree.ID, named string) []string {
	if named != "" {
		return []string{named}
	}
	leaf, found := fleet.Leaf(id)
	if !found {
		return fleet.RootsFor(id)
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
