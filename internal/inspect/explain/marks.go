package explain

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/inspect/explain/origin"
	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/probe"
	"fleetgen/internal/pkl/syntax"
)

// mark is a member of a user's module, rewritten so that Pkl reports each time it evaluates it.
type mark struct {
	origin.Place
	kind     syntax.MemberKind
	name     string
	named    bool
	label    string // such as settings["LOG_LEVEL"]
	root     string // the property of the module that it is, or lies in
	topLevel bool
	local    bool
	assigns  bool // it has a right-hand side, and so replaces what it inherits
	computed bool // that is more than `new { ... }`
	hasBody  bool
	constant string // the right-hand side, if it is a literal
	literal  bool

	reads  []string // the words of the right-hand side
	keys   []string // those of its key
	guards []string // those of the conditions, loops and keys that lead to it
}

// marked holds rewritten modules, and their marks by number.
type marked struct {
	sources map[string]string
	marks   []*mark
	probe   string // an expression for the probe module
}

func markModules(modules []*sources.Module, probeModule string) (*marked, error) {
	m := &marked{sources: map[string]string{}, probe: probeModule}
	for _, original := range modules {
		if original.ReadErr != nil {
			return m, original.ReadErr
		}
		file := original.Path
		source := original.Text
		module := &marker{marked: m, file: file, source: source, tokens: syntax.Tokens(source)}
		slices.SortStableFunc(module.tokens, func(a, b syntax.Token) int { return a.Offset - b.Offset })
		members, err := syntax.Parse(source)
		if err == nil {
			module.markAll(members)
			m.sources[file], err = edit.Rewrite(source, module.edits)
		}
		if err != nil {
			return m, fmt.Errorf("%s could not be followed", problem.Path(file))
		}
	}
	return m, nil
}

type marker struct {
	*marked
	file, source string
	tokens       []syntax.Token // by offset
	imports      []string
	edits        []edit.Edit
}

// markAll marks members at any depth, those of classes and functions too.
func (m *marker) markAll(members []syntax.Member) {
	syntax.Walk(members, func(member *syntax.Member, enclosing []*syntax.Member) {
		switch member.Kind {
		case syntax.For, syntax.When:
		case syntax.Declaration:
			m.markDeclaration(member)
		default:
			if !m.isParserOption(member, enclosing) {
				m.mark(member, enclosing)
			}
		}
	})
}

// endsInParser matches source that ends with one of the standard library's parsers or renderers.
var endsInParser = regexp.MustCompile(
	`\b((yaml|json)\.Parser|(xml|jsonnet)\.Renderer|(Yaml|Json|Pcf|Properties|PList)Renderer)\)?\s*$`)

// isParserOption is true for `useMapping` in `new yaml.Parser { useMapping = true }`, which is no part of the data.
func (m *marker) isParserOption(member *syntax.Member, enclosing []*syntax.Member) bool {
	const longestName = 40
	for _, outer := range enclosing {
		for _, body := range slices.Concat(outer.Bodies, outer.Inner) {
			before := m.source[max(0, body.Start-longestName):body.Start]
			if body.Start < member.Start && member.Start < body.End && endsInParser.MatchString(before) {
				return true
			}
		}
	}
	return false
}

// markDeclaration marks a class's members or a function's result. Of an import it notes the name.
func (m *marker) markDeclaration(declaration *syntax.Member) {
	declared := declaration.Declared
	switch {
	case declared.Keyword == syntax.Import:
		m.imports = append(m.imports, declaration.ImportName())
	case declared.Result != nil:
		// A function is no field, so it counts as a local property.
		property := *declared.Result
		property.Kind = syntax.Property
		property.Name = declaration.Name
		property.Named = true
		property.Modifiers = []string{"local"}
		property.Line = 1 + strings.Count(m.source[:declaration.Start], "\n")
		m.markAll([]syntax.Member{property})
	default:
		m.markAll(declared.Body.Members)
	}
}

func (m *marker) mark(member *syntax.Member, enclosing []*syntax.Member) {
	number := len(m.marks)
	signal := strconv.Itoa(number)
	switch {
	case member.Kind == syntax.Spread:
		call := fmt.Sprintf(" %s.spread(%d, ", m.probe, number)
		m.edits = append(m.edits, edit.Edit{Span: member.Value, Before: call, After: ")"})
	case !member.Value.Empty():
		m.edits = append(m.edits, probe.OnEvaluation(member.Value, signal))
	case len(member.Bodies) > 0:
		m.edits = append(m.edits, probe.OnBody(member.Bodies[0], probe.Send(signal)))
	default:
		return
	}
	m.marks = append(m.marks, m.describe(member, enclosing))
	m.refreshImports(member)
}

func (m *marker) describe(member *syntax.Member, enclosing []*syntax.Member) *mark {
	described := &mark{
		Place: origin.Place{File: m.file, Line: member.Line}, kind: member.Kind, name: member.Name, named: member.Named,
		root: member.Name, topLevel: len(enclosing) == 0, local: member.Has("local"),
		assigns: !member.Value.Empty(), hasBody: len(member.Bodies) > 0,
	}
	described.computed = described.assigns && !strings.HasPrefix(member.Parent.In(m.source), "new")
	if described.hasBody {
		described.reads = m.words(member.Parent)
	} else {
		described.reads = m.words(member.Value)
	}
	if described.assigns && !described.hasBody {
		described.constant, described.literal = literal(m.within(member.Value))
	}
	if !described.topLevel {
		described.root = enclosing[0].Name
	}
	for _, outer := range append(slices.Clip(enclosing), member) {
		described.label += labelOf(outer)
		if outer.Kind == syntax.Property {
			continue
		}
		key := m.words(outer.Key)
		described.guards = append(described.guards, key...)
		if outer == member {
			described.keys = key
		}
		if outer.Kind == syntax.For {
			variables := m.words(syntax.Span{Start: outer.Start, End: outer.Key.Start})
			if slices.ContainsFunc(variables, func(name string) bool { return slices.Contains(described.reads, name) }) {
				described.reads = append(described.reads, key...)
			}
		}
	}
	described.label = strings.TrimPrefix(described.label, ".")
	return described
}

// labelOf quotes no expression, since one may hold a secret.
func labelOf(member *syntax.Member) string {
	switch {
	case member.Kind == syntax.Property:
		return "." + member.Name
	case member.Kind == syntax.Entry && member.Named:
		return fmt.Sprintf("[%q]", member.Name)
	case member.Kind == syntax.For, member.Kind == syntax.When:
		return ""
	}
	return "[...]"
}
