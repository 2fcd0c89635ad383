package edit

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fleetgen/internal/pkl/syntax"
)

// plainLiteral matches the normal tokens of values that are equal only if they are spelt alike.
var plainLiteral = regexp.MustCompile(`^("([^"\\]|\\[^(])*"|0|-?[1-9][0-9]*|true|false|null)$`)

// verdict says whether a member is one that a predicate asks for.
type verdict int

const (
	differs verdict = iota
	matches
	unknown
)

// find returns the index of the member that step addresses, or -1 if the member can be added.
func (b body) find(step Step) (int, error) {
	written := b.indexOf(b.members, step)
	generated := generatedBy(b.members)
	if b.indexOf(generated, step) >= 0 {
		return -1, ErrGenerated
	}
	switch {
	case step.kind == predicateStep:
		return b.findMatch(step, written)
	case step.kind != entryStep || written >= 0:
		return written, nil
	case slices.ContainsFunc(generated, b.hasComputedKey):
		return -1, ErrGenerated
	}
	if position, err := strconv.Atoi(step.key.oneLine()); err == nil {
		return b.findElement(position)
	}
	return -1, nil
}

// indexOf returns the last of members that is written with step, or -1. A local is no part of its object.
func (b body) indexOf(members []syntax.Member, step Step) int {
	for i, member := range slices.Backward(members) {
		if !member.Has("local") && step.is(StepOf(member, b.source)) {
			return i
		}
	}
	return -1
}

func (b body) hasLocal(name string) bool {
	return slices.ContainsFunc(b.members, func(member syntax.Member) bool {
		return member.Kind == syntax.Property && member.Has("local") && member.Name == name
	})
}

func (b body) hasComputedKey(member syntax.Member) bool {
	return member.Kind == syntax.Entry && !plainLiteral.MatchString(normalText(member.Key.In(b.source)))
}

// generatedBy returns what stands in the `when`s and `for`s among members, at any depth of them.
func generatedBy(members []syntax.Member) (generated []syntax.Member) {
	for _, member := range members {
		if member.Kind != syntax.When && member.Kind != syntax.For {
			continue
		}
		for _, inner := range member.Bodies {
			generated = slices.Concat(generated, inner.Members, generatedBy(inner.Members))
		}
	}
	return generated
}

func addsElements(member syntax.Member) bool {
	return member.Kind == syntax.Element || member.Kind == syntax.Spread
}

// findElement counts the body's own elements, which `[position]` cannot reach in Pkl.
func (b body) findElement(position int) (int, error) {
	count := 0
	for i, member := range b.members {
		if !slices.ContainsFunc(append(generatedBy(b.members[i:i+1]), member), addsElements) {
			continue
		}
		if member.Kind != syntax.Element || !b.startsEmpty {
			return -1, ErrAmbiguous
		}
		if count == position {
			return i, nil
		}
		count++
	}
	if count > 0 {
		return -1, ErrNotFound
	}
	return -1, nil
}

// findMatch looks among the body's own elements and entries, which a predicate cannot reach in Pkl.
// The body has that very predicate at written, unless that is -1.
func (b body) findMatch(step Step, written int) (int, error) {
	isFromSource := step.name == "" // such a step means the predicate itself, never what it matches
	if isFromSource && written >= 0 {
		return written, nil
	}
	found := -1
	isUnsure := false
	for i, member := range slices.Concat(b.members, generatedBy(b.members)) {
		switch verdict := b.judge(member, step); {
		case verdict == differs:
		case verdict == unknown:
			isUnsure = true
		case i >= len(b.members):
			return -1, ErrGenerated
		case found >= 0 || written >= 0 || isFromSource:
			return -1, ErrAmbiguous
		default:
			found = i
		}
	}
	if found < 0 && isUnsure {
		return -1, ErrAmbiguous
	}
	return max(found, written), nil
}

func (b body) judge(member syntax.Member, step Step) verdict {
	if !addsElements(member) && member.Kind != syntax.Entry {
		return differs
	}
	field, wanted, _ := strings.Cut(strings.Join(step.normalTokens(), ""), "==")
	property := Property(strings.TrimPrefix(field, "[["))
	wanted = strings.TrimSuffix(wanted, "]]")
	for _, inner := range slices.Backward(member.Bodies) {
		if member.Kind == syntax.Spread || b.indexOf(generatedBy(inner.Members), property) >= 0 {
			return unknown
		}
		if index := b.indexOf(inner.Members, property); index >= 0 {
			return compareLiterals(normalText(inner.Members[index].Value.In(b.source)), wanted)
		}
	}
	if member.Value.Empty() {
		return differs // it only amends an entry, and leaves the field alone
	}
	return unknown
}

func compareLiterals(a, b string) verdict {
	switch {
	case !plainLiteral.MatchString(a) || !plainLiteral.MatchString(b):
		return unknown
	case a == b:
		return matches
	default:
		return differs
	}
}

func normalText(code string) string { return strings.Join(normalTokens(code), "") }
