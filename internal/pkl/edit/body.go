package edit

import (
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/pkl/syntax"
)

// body is a place that holds members: a pair of braces, or the module itself.
type body struct {
	source  string
	braces  syntax.Span // empty for the module
	members []syntax.Member
	inScope []string // the names that it and the bodies around it declare
	level   string   // one level of the module's indentation

	isClass     bool // a local in it cannot share a property's name
	standalone  bool // nothing in it, at any depth, is inherited
	startsEmpty bool // it inherits no elements
}

func parseModule(source string) (body, error) {
	members, err := syntax.Parse(source)
	module := body{source: source, members: members, inScope: namesOf(members), level: indentLevel(source, members)}
	has := func(keyword string) bool {
		return slices.ContainsFunc(outerTokens(source), func(token syntax.Token) bool { return token.Text == keyword })
	}
	module.isClass = !has("amends")
	module.standalone = module.isClass && !has("extends")
	return module, err
}

// enter returns one of a member's bodies.
func (b body) enter(member syntax.Member, index int) body {
	parent := normalText(member.Parent.In(b.source))
	class, _, _ := strings.Cut(parent, "<")
	isUntyped := slices.Contains([]string{"", "new", "newDynamic", "newListing", "newMapping"}, parent)
	hasDefault := b.indexOf(b.members, Property("default")) >= 0
	b.standalone = index == 0 && b.standalone && isUntyped && !hasDefault && member.Type.Kind == syntax.NoType
	b.startsEmpty = b.standalone || index == 0 && class == "newListing" // a bare `new` may inherit elements
	inner := member.Bodies[index]
	b.isClass = false
	b.braces = inner.Span
	b.members = inner.Members
	b.inScope = slices.Concat(b.inScope, namesOf(inner.Members))
	for _, token := range syntax.Tokens(inner.Parameters.In(b.source)) {
		b.inScope = append(b.inScope, strings.Trim(token.Text, "`"))
	}
	return b
}

func namesOf(members []syntax.Member) []string {
	var names []string
	for _, member := range members {
		if member.Kind == syntax.Property || member.Kind == syntax.Declaration {
			names = append(names, member.Name)
		}
	}
	return names
}

// descend returns the deepest body that source has on path, and the steps that it lacks.
// Of several bodies, as in `a { ... } { ... }`, it takes the last, which overrides the others.
func descend(source string, path Path) (deepest body, missing Path, err error) {
	deepest, err = parseModule(source)
	if err != nil {
		return body{}, nil, err
	}
	for i, step := range path {
		index, err := deepest.find(step)
		if err != nil {
			return body{}, nil, fmt.Errorf("%s: %w", path[:i+1], err)
		}
		if index < 0 {
			return deepest, path[i:], nil
		}
		member := deepest.members[index]
		if len(member.Bodies) == 0 {
			return body{}, nil, fmt.Errorf("%s: %w", path[:i+1], ErrNoBody)
		}
		deepest = deepest.enter(member, len(member.Bodies)-1)
	}
	return deepest, nil, nil
}

// locate returns the last definition of the member at path, which source must have.
func locate(source string, path Path) (parent body, index int, err error) {
	module, err := parseModule(source)
	if err != nil {
		return body{}, -1, err
	}
	parent, index, err = module.lastDefinition(path)
	if err == nil && index < 0 {
		err = ErrNotFound
	}
	if err != nil {
		return body{}, -1, fmt.Errorf("%s: %w", path, err)
	}
	return parent, index, nil
}

// lastDefinition looks for the member at path in all the bodies on the way. The index is -1 if there is none.
func (b body) lastDefinition(path Path) (parent body, index int, err error) {
	index, err = b.find(path[0])
	if index < 0 || len(path) == 1 {
		return b, index, err
	}
	member := b.members[index]
	for i := range slices.Backward(member.Bodies) {
		if parent, found, err := b.enter(member, i).lastDefinition(path[1:]); found >= 0 || err != nil {
			return parent, found, err
		}
	}
	return b, -1, nil
}
