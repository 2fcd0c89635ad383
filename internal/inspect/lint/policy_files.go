package lint

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/policy"
	"fleetgen/internal/kube/violation"
)

// policyFiles is what the fleet's NAME.policy.yaml files hold, and what is wrong with them.
type policyFiles struct {
	documents []policyDocument
	mistakes  []problem.Finding

	policies []mention // where each is defined
	bindings []mention // where each valid one names its policy

	state    State
	compiler *policy.Compiler
}

// policyDocument is a policy or a binding in a file, as the rules get it.
type policyDocument struct {
	manifest.Object
	kind   string         // as written: an object without a name may have no ID
	scope  tree.Selection // the leaves below the file
	origin string         // a sentence that says where a policy is
}

// mention is a policy's name in a file.
type mention struct {
	policyName string
	file       string
	line       int
	origin     string // a sentence that says where it is
}

func (m mention) overlaps(file string) bool {
	own, other := filepath.Dir(m.file), filepath.Dir(file)
	return files.Within(own, other) || files.Within(other, own)
}

func readPolicyFiles(ctx context.Context, state State, compiler *policy.Compiler) (*policyFiles, error) {
	paths, err := state.Fleet.PolicyCandidates(ctx)
	if err != nil {
		return nil, err
	}
	p := &policyFiles{state: state, compiler: compiler}
	for _, path := range slices.Concat(policiesBeside(state.Fleet), paths) {
		name := filepath.Base(path)
		switch {
		case !strings.HasSuffix(name, fleet.PolicySuffix) || name[0] == '.':
			p.checkName(path)
		case !slices.ContainsFunc(state.Fleet.Tree.Leaves, p.governedBy(path)):
			p.mistake(path, 0, "has no leaf below it, so it governs nothing",
				"Move it to the fleet's directory, or to that of an app, an env or a leaf.")
		default:
			p.read(path)
		}
	}
	for _, binding := range p.bindings {
		isItsPolicy := func(m mention) bool { return m.policyName == binding.policyName && m.overlaps(binding.file) }
		if !slices.ContainsFunc(p.policies, isItsPolicy) {
			p.mistake(binding.file, binding.line, fmt.Sprintf("binds %q, which is no policy here", binding.policyName),
				"Name one from a policy file in this directory, above it or below it.")
		}
	}
	return p, nil
}

// policiesBeside finds the files that were put next to the fleet's directory, and not into it.
func policiesBeside(f *fleet.Fleet) (paths []string) {
	parent := filepath.Dir(f.Tree.Dir)
	isRoot := func(name string) bool { return files.Exists(filepath.Join(parent, name)) }
	if !files.Within(tree.ProjectRoot(f.Tree.Dir, f.Out), parent) || slices.ContainsFunc(f.Tree.Roots, isRoot) {
		return nil
	}
	entries, _ := os.ReadDir(parent) // it is no part of the fleet
	for _, entry := range entries {
		if path := filepath.Join(parent, entry.Name()); strings.HasSuffix(path, fleet.PolicySuffix) && mentionsPolicy(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func (p *policyFiles) governedBy(path string) func(tree.Leaf) bool {
	dir := filepath.Dir(path)
	return func(leaf tree.Leaf) bool {
		return files.Within(p.state.Fleet.Tree.Dir, dir) && files.Within(dir, leaf.Dir)
	}
}

// mistake is about the selected leaves below the file. One that has none at all concerns every selection.
func (p *policyFiles) mistake(path string, line int, message, remedy string) {
	finding := rulenames.Finding(rulenames.BadPolicy, path, line, message, remedy)
	governs := p.governedBy(path)
	governsAny := false
	for _, leaf := range p.state.Fleet.Tree.Leaves {
		governsAny = governsAny || governs(leaf)
		if governs(leaf) && p.state.Fleet.Selection.Matches(leaf.ID) {
			finding.Leaves = append(finding.Leaves, leaf.String())
		}
	}
	if !governsAny || len(finding.Leaves) > 0 {
		p.mistakes = append(p.mistakes, finding)
	}
}

// mistakesAbove picks the mistakes that may keep a policy from one of some leaves.
func (p *policyFiles) mistakesAbove(leaves map[tree.ID]bool) []problem.Finding {
	return slices.DeleteFunc(slices.Clone(p.mistakes), func(mistake problem.Finding) bool {
		return !slices.ContainsFunc(mistake.Leaves, func(leaf string) bool { return leaves[leafID(leaf)] })
	})
}

// checkName reports a file that was meant as a policy file, going by its name or by what it holds.
func (p *policyFiles) checkName(path string) {
	name := strings.ToLower(filepath.Base(path))
	stem, _, isCopy := strings.Cut(path, fleet.PolicySuffix)
	if original := stem + fleet.PolicySuffix; isCopy && original != path && files.Exists(original) {
		return // an editor's or a merge's leftover
	}
	byName := strings.HasSuffix(name, fleet.PolicySuffix) || strings.HasSuffix(name, ".policy.yml")
	isProse := strings.HasSuffix(name, ".md") || strings.HasSuffix(name, ".swp")
	if (byName || !isProse && mentionsPolicy(path)) && !p.isDeployed(path) {
		p.mistake(path, 0, "would be skipped: a policy file must be named NAME"+fleet.PolicySuffix, "Rename it.")
	}
}

func mentionsPolicy(path string) bool {
	data, _ := manifest.ReadRegular(path) // what cannot be read is judged by its name
	return bytes.Contains(data, []byte(policy.Kind))
}

// isDeployed tells a module's data from a misnamed policy file: the fleet renders what it holds.
func (p *policyFiles) isDeployed(path string) bool {
	data, _ := manifest.ReadRegular(path)
	held, _ := manifest.Parse(data)
	ids := p.state.objectIDs()
	return slices.ContainsFunc(held, func(each manifest.Object) bool {
		return slices.ContainsFunc(ids, func(id manifest.ID) bool {
			return id.Kind == each.ID.Kind && id.Name == each.ID.Name
		})
	})
}

func (p *policyFiles) read(path string) {
	if root, _ := p.state.Fleet.Root(); !files.Within(files.RealPath(root), files.RealPath(path)) {
		p.mistake(path, 0, "links to a file outside the project", "Copy the file here.")
		return
	}
	data, err := manifest.ReadRegular(path)
	if err != nil {
		p.mistake(path, 0, problem.From(err)[0].Message, "")
		return
	}
	documents, err := manifest.ReadDocuments(data)
	documents = manifest.Unwrap(documents)
	switch {
	case err != nil:
		located := manifest.Locate(path, err)
		p.mistake(path, located.Line, located.Message, "None of the file's policies is applied.")
		return
	case len(documents) == 0:
		p.mistake(path, 1, "holds no policy", "Write a "+policy.Kind+" into it, or remove it.")
	}
	nodes := manifest.ParseNodes(data)
	for _, document := range documents {
		p.add(path, document.Value, func(field fieldpath.Path) int { return lineOf(nodes, document.Line, field) })
	}
}

func (p *policyFiles) add(path string, value manifest.Value, lineOf func(fieldpath.Path) int) {
	held, _ := manifest.ObjectOf(value)
	o := &object{Object: held}
	dir, _ := files.Relative(p.state.Fleet.Tree.Dir, filepath.Dir(path))
	var scope tree.Selection
	if dir != "." {
		scope.Prefixes = []string{filepath.ToSlash(dir)}
	}
	var faults []violation.Violation
	switch kind := manifest.TextAt(value, "kind"); {
	case kind != policy.Kind && kind != policy.BindingKind:
		p.mistake(path, lineOf(below(nil, "kind")), "a policy file holds only policies and their bindings",
			fmt.Sprintf("The kind must be %s or %s.", policy.Kind, policy.BindingKind))
	case o.text("apiVersion") != policy.Group+"/v1":
		p.mistake(path, lineOf(below(nil, "apiVersion")), "the apiVersion must be "+policy.Group+"/v1", "")
	case kind == policy.BindingKind:
		var binding *policy.Binding
		if binding, faults = policy.ReadBinding(held, policy.InFile); binding != nil {
			line := lineOf(below(nil, "spec", "policyName"))
			p.bindings = append(p.bindings, mention{policyName: o.text("spec", "policyName"), file: path, line: line})
		}
		p.documents = append(p.documents, policyDocument{Object: held, kind: kind, scope: scope})
	default:
		entry := mention{policyName: held.ID.Name, file: path}
		entry.line = lineOf(below(nil, "metadata", "name"))
		// Not by the path on disk, which for a revision is a temporary one.
		inFleet := filepath.Join(filepath.Base(p.state.Fleet.Tree.Dir), dir, filepath.Base(path))
		entry.origin = fmt.Sprintf("The policy is in %s.", inFleet)
		_, faults = p.compiler.Compile(held, policy.InFile)
		for _, first := range p.policies {
			if first.policyName == entry.policyName && first.overlaps(path) {
				p.mistake(path, entry.line, fmt.Sprintf("the policy %q is defined twice for the same leaves", held.ID.Name),
					first.origin+" Rename one of the two.")
			}
		}
		p.policies = append(p.policies, entry)
		p.documents = append(p.documents, policyDocument{held, kind, scope, entry.origin})
	}
	for _, found := range flawsOf(o, faults) {
		p.mistake(path, lineOf(found.field), found.message, found.remedy)
	}
}

// lineOf is the line of a field, or of the nearest one around it.
func lineOf(documents []*yaml.Node, documentLine int, field fieldpath.Path) int {
	line := documentLine
	node := manifest.NodeAt(documents, line)
	for _, step := range field {
		name := step.Key
		if step.Kind == fieldpath.Index {
			name = fmt.Sprint(step.Index)
		}
		key, value := manifest.LookUp(node, name)
		if key == nil {
			break
		}
		line = key.Line
		node = value
	}
	return line
}
