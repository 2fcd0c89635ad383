package render

import (
	"slices"
	"strings"

	"fleetgen/evaluator"
	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
)

// collector validates results as they arrive, while Pkl works on the next ones.
// Each module has a slot of its own, so the order of arrival leaves no trace.
type collector struct {
	leaves     []tree.Leaf
	modules    []string
	slots      map[string]*slot
	translator translator
	progress   func()
}

type slot struct {
	leaf     tree.ID
	done     bool
	files    []File
	facts    string
	problems problem.List
	warnings problem.List
}

func newCollector(fleet *tree.Fleet, leaves []tree.Leaf, options Options) *collector {
	c := &collector{
		leaves:     leaves,
		slots:      make(map[string]*slot, len(leaves)),
		translator: newTranslator(fleet, options),
		progress:   options.Progress,
	}
	for _, leaf := range leaves {
		for _, module := range leaf.Modules {
			c.modules = append(c.modules, module)
			c.slots[module] = &slot{leaf: leaf.ID}
		}
	}
	return c
}

func (c *collector) add(result evaluator.Result) {
	s := c.slots[result.Module]
	s.done, s.facts = true, result.Facts
	if result.Err != nil {
		s.problems = problem.List{c.translator.failure(result.Module, result.Err)}
	} else {
		s.files, s.problems, s.warnings = inspectFiles(s.leaf, result.Module, result.Facts, result.Files)
	}
	for _, message := range result.Messages {
		s.warnings = append(s.warnings, c.translator.message(result.Module, message))
	}
	if c.progress != nil {
		c.progress()
	}
}

type outcome struct {
	leaves    []Leaf // the ones that rendered
	problems  problem.List
	warnings  problem.List
	unreached int
}

// finish joins the modules of each leaf. A leaf that known already blames
// is passed over: what Pkl makes of a broken layout only misleads.
func (c *collector) finish(known problem.List) outcome {
	blamed := map[string]bool{}
	for _, p := range known {
		for _, leaf := range p.Leaves {
			blamed[leaf] = true
		}
	}
	joined := make([]joinedLeaf, len(c.leaves))
	parallel.Do(len(c.leaves), func(i int) { joined[i] = c.join(c.leaves[i]) })
	result := outcome{leaves: make([]Leaf, 0, len(joined))}
	for _, j := range joined {
		if len(blamed) > 0 && blamed[j.leaf.String()] {
			continue
		}
		result.warnings = append(result.warnings, j.warnings...)
		switch {
		case len(j.problems) > 0:
			result.problems = append(result.problems, j.problems.Charged(j.leaf.String())...)
		case j.complete:
			result.leaves = append(result.leaves, j.leaf)
		default:
			result.unreached++
		}
	}
	result.warnings = result.warnings.Merged()
	return result
}

type joinedLeaf struct {
	leaf               Leaf
	problems, warnings problem.List
	complete           bool // every module has a result
}

func (c *collector) join(source tree.Leaf) joinedLeaf {
	var problems, warnings problem.List
	leaf, complete := Leaf{ID: source.ID, Facts: Facts{ClusterName: source.Cluster}}, true
	for _, module := range source.Modules {
		s := c.slots[module]
		complete = complete && s.done
		leaf.Files = append(leaf.Files, s.files...)
		problems = append(problems, s.problems...)
		warnings = append(warnings, s.warnings...)
		if err := leaf.addFacts(s.facts); err != nil {
			problems = append(problems, problem.In(module, "%v", err))
		}
	}
	slices.SortStableFunc(leaf.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	problems = append(problems, collisions(leaf.Files)...)
	for _, warning := range leaf.Warnings {
		warnings = append(warnings, problem.Problem{Message: warning, Leaves: []string{source.String()}})
	}
	if complete && len(problems) == 0 && len(leaf.Files) == 0 {
		empty := problem.Problem{Message: "the leaf renders no objects", Leaves: []string{source.String()}}
		warnings = append(warnings, empty)
	}
	return joinedLeaf{leaf: leaf, problems: problems, warnings: warnings, complete: complete}
}

// locate points a problem that has no place at the module of the one leaf that it breaks.
func locate(problems problem.List, leaves []tree.Leaf) problem.List {
	modules := make(map[string][]string, len(leaves))
	for _, leaf := range leaves {
		modules[leaf.String()] = leaf.Modules
	}
	for i, p := range problems {
		if p.File == "" && len(p.Leaves) == 1 && len(modules[p.Leaves[0]]) == 1 {
			problems[i].File = modules[p.Leaves[0]][0]
		}
	}
	return problems
}
