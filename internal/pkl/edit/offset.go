package edit

import (
	"slices"

	"fleetgen/internal/pkl/syntax"
)

// SetAt is [Set] for the member that starts at an offset, which no path need lead to.
func SetAt(source string, offset int, value Value) (string, error) {
	if err := value.check(); err != nil {
		return "", err
	}
	way, err := wayTo(source, offset)
	if err != nil {
		return "", err
	}
	last := way[len(way)-1]
	if last.member().Value.Empty() {
		return "", ErrNoValue
	}
	return apply(source, last.body.replacing(last.index, value))
}

// PruneAt is [Remove] for the member that starts at an offset, and for the blocks that hold nothing else.
// A block that assigns, or has a comment, stays.
func PruneAt(source string, offset int) (string, error) {
	way, err := wayTo(source, offset)
	if err != nil {
		return "", err
	}
	depth := len(way) - 1
	for ; depth > 0; depth-- {
		inner, outer := way[depth].member(), way[depth-1].member()
		onlyAmends := outer.Value.Empty() || outer.Kind == syntax.Element
		if !onlyAmends || len(outer.Bodies) != 1 || !way[depth].body.holdsOnly(inner.Start, inner.End) {
			break
		}
	}
	return removeLast(source, way[:depth+1])
}

// RemoveAt is [Remove] for the member that starts at an offset, which may stand in a generator.
// The members that start before it keep their offsets.
func RemoveAt(source string, offset int) (string, error) {
	way, err := wayTo(source, offset)
	if err != nil {
		return "", err
	}
	return removeLast(source, way)
}

// removeLast removes the member at the end of a way.
func removeLast(source string, way []position) (string, error) {
	depth := len(way) - 1
	source, err := splice(source, way[depth].body.releasingComments(way[depth].index))
	if err != nil {
		return "", err
	}
	// The offsets have moved, but each member has kept its position in its body.
	parent, err := parseModule(source)
	if err != nil {
		return "", err
	}
	for _, passed := range way[:depth] {
		parent = parent.enter(parent.members[passed.index], passed.inner)
	}
	return apply(source, parent.removing(way[depth].index))
}

// position is a member of a body, and which of the member's own bodies the way goes on in.
type position struct {
	body         body
	index, inner int
}

func (p position) member() syntax.Member { return p.body.members[p.index] }

// wayTo lists the members around the one that starts at an offset, outermost first, and then that one.
func wayTo(source string, offset int) (way []position, err error) {
	current, err := parseModule(source)
	if err != nil {
		return nil, err
	}
	holds := func(span syntax.Span) bool { return span.Start <= offset && offset < span.End }
	for {
		index := slices.IndexFunc(current.members, func(member syntax.Member) bool { return holds(member.Span) })
		if index < 0 {
			return nil, ErrNotFound
		}
		member := current.members[index]
		inner := slices.IndexFunc(member.Bodies, func(braces syntax.Body) bool { return holds(braces.Span) })
		way = append(way, position{current, index, inner})
		if member.Start == offset {
			return way, nil
		}
		if inner < 0 {
			return nil, ErrNotFound
		}
		current = current.enter(member, inner)
	}
}
