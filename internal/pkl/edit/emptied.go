package edit

import (
	"slices"

	"fleetgen/internal/pkl/syntax"
)

// HoldsComment reports whether a comment would go with a member that is removed.
func HoldsComment(source string, member syntax.Member) bool {
	isComment := func(token syntax.Token) bool { return token.Kind == syntax.Comment }
	return slices.ContainsFunc(outerTokens(member.In(source)), isComment)
}

// Emptied returns the outermost blocks of after that edits to before have left with nothing but such blocks in them,
// not even a comment. The members of each are emptied too.
// To remove one may change the result, because `["web"] {}` creates the entry.
func Emptied(before, after string) ([]syntax.Member, error) {
	old, err := syntax.Parse(before)
	if err != nil {
		return nil, err
	}
	members, err := syntax.Parse(after)
	if err != nil {
		return nil, err
	}
	address := func(source string, member *syntax.Member, enclosing []*syntax.Member) (text string) {
		for _, step := range append(slices.Clone(enclosing), member) {
			text += step.Key.In(source) + "\x00"
		}
		return text
	}
	wasEmpty := map[string]bool{}
	syntax.Walk(old, func(member *syntax.Member, enclosing []*syntax.Member) {
		if isBlock(*member) && len(Within(*member)) == 0 {
			wasEmpty[address(before, member, enclosing)] = true
		}
	})
	var find func(members []syntax.Member, enclosing []*syntax.Member) (emptied []syntax.Member, all bool)
	find = func(members []syntax.Member, enclosing []*syntax.Member) (emptied []syntax.Member, all bool) {
		all = true
		for _, member := range members {
			if !isBlock(member) {
				all = false
				continue
			}
			inner, isHollow := find(Within(member), append(slices.Clone(enclosing), &member))
			if isHollow && !wasEmpty[address(after, &member, enclosing)] && !HoldsComment(after, member) {
				emptied = append(emptied, member)
			} else {
				emptied = append(emptied, inner...)
				all = false
			}
		}
		return emptied, all
	}
	emptied, _ := find(members, nil)
	return emptied, nil
}

// isBlock reports whether a member does nothing but amend or generate.
func isBlock(member syntax.Member) bool {
	return len(member.Bodies) > 0 && member.Value.Empty() && member.Modifiers == nil
}

// Within returns the members of all of a member's own bodies.
func Within(member syntax.Member) (members []syntax.Member) {
	for _, inner := range member.Bodies {
		members = append(members, inner.Members...)
	}
	return members
}
