package tree

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/pkl/syntax"
)

const sayAmends = "Begin it with `amends \"...\"`."

// brokenChains finds the modules that cut leaves off from their root, so that Pkl would render
// nothing for them. Each is reported once, with the leaves that it breaks.
func (f *Fleet) brokenChains(dirs []*folder) problem.List {
	var merged problem.List
	indexOf := map[string]int{}
	for _, found := range collect(dirs, f.brokenChainsFrom) {
		if index, seen := indexOf[found.File]; seen {
			merged[index].Leaves = append(merged[index].Leaves, found.Leaves...)
			continue
		}
		indexOf[found.File] = len(merged)
		merged = append(merged, found)
	}
	return merged
}

func (f *Fleet) brokenChainsFrom(dir *folder) problem.List {
	if dir.linked || !dir.contains(f.isLeaf) {
		return nil
	}
	var problems problem.List
	for _, module := range f.modulesOf(dir) {
		if slices.Contains(dir.symlinks, filepath.Base(module)) {
			continue
		}
		if found, broken := f.diagnose(f.toRoot(module)); broken {
			if dir.depth() == leafDepth {
				found.Leaves = []string{dir.id().String()}
			}
			problems = append(problems, found)
		}
	}
	return problems
}

func (f *Fleet) diagnose(chain chain) (problem.Problem, bool) {
	last := chain.last()
	header, err := f.headers.read(last)
	switch {
	case errors.Is(err, syntax.ErrUTF16):
		return problem.In(last, "cannot be read: %v", err).WithHint("Save it as UTF-8."), true
	case err != nil:
		return problem.In(last, "cannot be read: %v", files.Cause(err)).WithHint("Make it a readable Pkl file."), true
	case chain.ending == atGoal && header.Blank():
		return problem.In(last, "the root module is empty, so nothing would be rendered").
			WithHint("Begin it with `amends \"../templates/AppEnvCluster.pkl\"`, or the path of your template."), true
	case chain.ending == atGoal:
		return problem.Problem{}, false
	}

	culprit := f.topmostLayer(chain)
	switch {
	case culprit == last && header.Blank():
		return problem.In(last, "is empty, so nothing would be rendered").WithHint(sayAmends), true
	case culprit == last && chain.ending == noParent:
		return f.atClause(last, "has no `amends` clause, so nothing would be rendered").
			WithHint(sayAmends + " Only comments and a `module` line may come before that."), true
	case chain.ending == missingParent && files.Within(f.Dir, last):
		return f.atClause(last, "%s %q, which does not exist", header.Keyword, header.Parent).
			WithHint("Correct the path. A leaf or layer usually says `amends \"...\"`."), true
	}
	own, _ := f.headers.read(culprit)
	root := filepath.Join(f.Dir, filepath.Base(chain.modules[0]))
	return f.atClause(culprit, "%s %q, which does not lead to the root module %s",
		own.Keyword, own.Parent, problem.Path(root)).
		WithHint("%s\nSay `amends \"...\"`.", describeEnd(chain, header)), true
}

// topmostLayer returns the last leaf or layer in chain: the one that turns away from the root.
func (f *Fleet) topmostLayer(chain chain) string {
	first := chain.modules[0]
	for _, module := range slices.Backward(chain.modules) {
		if filepath.Base(module) == filepath.Base(first) && files.Within(f.Dir, module) {
			return module
		}
	}
	return first
}

func describeEnd(chain chain, last syntax.Header) string {
	if chain.ending == inCycle {
		return fmt.Sprintf("The modules amend each other in a circle, which %s closes.", problem.Path(chain.last()))
	}
	end := problem.Path(chain.last())
	if chain.ending != noParent {
		end = last.Parent
	}
	return fmt.Sprintf("Its chain ends at %s. "+
		"Without the root, a leaf has no app, env or cluster, and renders nothing.", end)
}
