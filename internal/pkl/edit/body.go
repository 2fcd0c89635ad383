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
}

func parseModule(source string) (body, error) {
	members, err := syntax.Parse(source)
	return body{source: source, members: members, inScope: namesOf(members), level: indentLevel(source, members)}, err
}

func (b body) enter(inner syntax.Body) body {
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

// find returns the index of the last member that step addresses, or -1. A local is no part of its object.
func (b body) find(step Step) int {
	for i, member := range slices.Backward(b.members) {
		if !member.Has("local") && step.is(StepOf(member, b.source)) {
			return i
		}
	}
	return -1
}

// descend returns the deepest body that source has on path, and the steps that it lacks.
// Of several bodies, as in `a { ... } { ... }`, it takes the last, which overrides the others.
func descend(source string, path Path) (deepest body, missing Path, err error) {
	deepest, err = parseModule(source)
	if err != nil {
		return body{}, nil, err
	}
	for i, step := range path {
		index := deepest.find(step)
		if index < 0 {
			return deepest, path[i:], nil
		}
		bodies := deepest.members[index].Bodies
		if len(bodies) == 0 {
			return body{}, nil, fmt.Errorf("%s: %w", path[:i+1], ErrNoBody)
		}
		deepest = deepest.enter(bodies[len(bodies)-1])
	}
	return deepest, nil, nil
}

// lastDefinition looks for the member at path in all the bodies on the way. The index is -1 if there is none.
func (b body) lastDefinition(path Path) (parent body, index int) {
	index = b.find(path[0])
	if index < 0 || len(path) == 1 {
		return b, index
	}
	for _, inner := range slices.Backward(b.members[index].Bodies) {
		if parent, found := b.enter(inner).lastDefinition(path[1:]); found >= 0 {
			return parent, found
		}
	}
	return b, -1
}
