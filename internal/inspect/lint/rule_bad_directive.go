package lint

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/kube/policy"
	"fleetgen/internal/pkl/syntax"
)

const directivePrefix = "lint:"

// externalKinds are those that lint:external can name.
var externalKinds = []string{configMapKind, secretKind, claimKind, "Pod", "Deployment", "StatefulSet"}

// moduleDirectives is what one module's comments tell lint.
type moduleDirectives struct {
	*sources.Module
	ignored  []ignoredLines
	disabled []problem.Rule
	external []external
	mistakes []problem.Finding
	// named holds a line for each rule that is named. Only the render tells which policies there are.
	named map[problem.Rule]int
}

type ignoredLines struct {
	rule        problem.Rule
	first, last int
}

// external stands for objects that are made outside the fleet. The namespace and the name are globs.
type external struct{ kind, namespace, name string }

// mistakesIn finds the bad directives in the selected leaves' directories and in those above; for a whole fleet, all.
func (d *directives) mistakesIn(f *fleet.Fleet, leaves []tree.Leaf) (mistakes []problem.Finding, err error) {
	selected := map[string]bool{f.Tree.Dir: true}
	for _, leaf := range leaves {
		envDir := filepath.Dir(leaf.Dir)
		for _, dir := range []string{leaf.Dir, envDir, filepath.Dir(envDir)} {
			selected[dir] = true
		}
	}
	skipped := []string{files.RealPath(f.Out), filepath.Join(f.Tree.Dir, "templates")}
	err = d.index.Walk(func(path string, entry fs.DirEntry, err error) error {
		if err != nil || selected[path] {
			return err
		}
		if entry.IsDir() && (!f.Selection.All() || strings.HasPrefix(entry.Name(), ".") || slices.Contains(skipped, path)) {
			return filepath.SkipDir
		}
		if filepath.Ext(path) == ".pkl" {
			mistakes = append(mistakes, d.of(d.index.Module(path)).mistakes...)
		}
		return nil
	})
	return mistakes, err
}

func readDirectives(module *sources.Module) *moduleDirectives {
	m := &moduleDirectives{Module: module, named: map[problem.Rule]int{}}
	if !strings.Contains(m.Text, directivePrefix) {
		return m
	}
	tokens := syntax.Tokens(m.Text)
	for i, token := range tokens {
		if token.Kind != syntax.Comment {
			continue
		}
		text := strings.TrimSpace(strings.TrimLeft(strings.TrimSuffix(token.Text, "*/"), "/*"))
		text, isDirective := strings.CutPrefix(text, directivePrefix)
		if !isDirective {
			continue
		}
		words := append(strings.Fields(joinCommas(text)), "", "")
		verb, arguments := words[0], strings.Split(words[1], ",")
		for _, argument := range arguments {
			if message, remedy := m.obey(verb, argument, tokens, i); message != "" {
				m.mistakes = append(m.mistakes, rulenames.Finding(rulenames.BadDirective, m.Path, token.Line, message, remedy))
			}
		}
	}
	return m
}

func joinCommas(text string) string {
	parts := strings.Split(text, ",")
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	return strings.Join(parts, ",")
}

// obey records one argument of the comment at tokens[index], or says what is wrong with it.
func (m *moduleDirectives) obey(verb, argument string, tokens []syntax.Token, index int) (message, remedy string) {
	rule := problem.Rule(argument)
	switch {
	case verb == "external":
		return m.declare(argument)
	case verb != "ignore" && verb != "disable":
		return fmt.Sprintf("%q is no directive", directivePrefix+verb),
			"There are lint:ignore, lint:disable and lint:external."
	case argument == "":
		return directivePrefix + verb + " names no rule", "Name one or more; `fleetgen lint --help` lists them."
	case rulenames.SeverityOf(rule) == "":
		var names []string
		for _, entry := range rulenames.Entries {
			names = append(names, string(entry.Rule))
		}
		return fmt.Sprintf("there is no rule %q", argument),
			didYouMean(argument, names) + "`fleetgen lint --help` lists the rules."
	case verb == "disable":
		m.disabled = append(m.disabled, rule)
	default:
		line := syntax.Commented(m.Text, tokens, index).Line
		m.ignored = append(m.ignored, ignoredLines{rule, line, m.endOfMembersAt(line)})
	}
	m.named[rule] = tokens[index].Line
	return "", ""
}

// mistypedPolicies finds the names that are nearly a policy's. Any other may be that of a policy from a chart.
func mistypedPolicies(j *judge) (mistakes []problem.Finding) {
	var names []string
	for _, entry := range j.policyFiles.policies {
		names = append(names, entry.policyName)
	}
	for _, id := range j.state.objectIDs() {
		if id.Group == policy.Group && id.Kind == policy.Kind && !slices.Contains(names, id.Name) {
			names = append(names, id.Name)
		}
	}
	for _, m := range j.directives.byModule {
		for rule, line := range m.named {
			name, isPolicy := strings.CutPrefix(string(rule), string(rulenames.OfPolicy("")))
			if meant, isTypo := problem.Typo(name, names); isPolicy && isTypo && !slices.Contains(names, name) {
				mistakes = append(mistakes, rulenames.Finding(rulenames.BadDirective, m.Path, line,
					fmt.Sprintf("there is no rule %q", rule), fmt.Sprintf("Did you mean %q?", rulenames.OfPolicy(meant))))
			}
		}
	}
	return mistakes
}

func (m *moduleDirectives) declare(argument string) (message, remedy string) {
	parts := strings.Split(argument, "/")
	if len(parts) == 2 {
		parts = slices.Insert(parts, 1, "*")
	}
	_, err := path.Match(argument, "")
	if err != nil || len(parts) != 3 || slices.Contains(parts, "") {
		return fmt.Sprintf("lint:external cannot read %q", argument),
			"Write KIND/NAME or KIND/NAMESPACE/NAME; the names may be globs."
	}
	if !slices.Contains(externalKinds, parts[0]) {
		return fmt.Sprintf("lint:external has no use for the kind %q", parts[0]),
			"The kinds are " + strings.Join(externalKinds, ", ") + "."
	}
	m.external = append(m.external, external{parts[0], parts[1], parts[2]})
	return "", ""
}

func (m *moduleDirectives) endOfMembersAt(line int) int {
	last := line
	members, _ := m.Members() // in source that cannot be parsed, a directive covers one line
	syntax.Walk(members, func(member *syntax.Member, _ []*syntax.Member) {
		if member.Line == line {
			last = max(last, 1+strings.Count(m.Text[:member.End], "\n"))
		}
	})
	return last
}
