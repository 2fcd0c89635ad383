package explain

import (
	"fmt"
	"slices"

	"fleetgen/internal/inspect/explain/origin"
	"fleetgen/internal/pkl/syntax"
)

const spread = syntax.Spread

// source is what defines a field at one layer. The zero source is a default.
type source struct {
	origin.Place
	mark  *mark
	firm  []*mark // members that the value was computed from
	loose []*mark // members that were read along with those, and may have no part in it
}

// own returns the members that define the field: the one that introduced it, then those that amend it.
func (n *node) own() (own []*mark) {
	for _, fired := range n.fired {
		var defines bool
		switch {
		case fired.local || fired.kind == spread || n.parent == nil:
		case fired.named:
			defines = fired.name == n.memberName()
		default:
			defines = fired.kind != syntax.Element || n.parent.shape == list
		}
		if defines {
			own = append(own, fired.mark)
		} else if len(own) == 0 && (n.shape == scalar || n.shape == unset) {
			return nil // something unmarked defines it, and reads this
		}
	}
	return own
}

func (n *node) source() source {
	found := n.definition()
	if n.chosenBy != nil {
		if chooser := n.chosenBy.source(); chooser.mark != nil {
			found.firm = slices.Concat(found.firm, []*mark{chooser.mark}, chooser.firm)
		}
	}
	return found
}

func (n *node) definition() source {
	if n.inherited != nil {
		return source{Place: *n.inherited}
	}
	if n.place != nil {
		found := n.parent.source()
		found.Place = *n.place
		return found
	}
	if own := n.own(); len(own) > 0 {
		return sourceAt(own[0], own[0].reads, n.events)
	}
	// No member of its own: it came with an ancestor's data, or is a default.
	var keys []string
	for child := n; child.parent != nil; child = child.parent {
		keys = append(keys, child.memberName())
		parent := child.parent
		before := events{earlier: slices.Concat(parent.earlier, parent.fired)}
		if giver, certain := child.spreadBy(); giver != nil {
			found := sourceAt(giver, slices.Concat(giver.reads, keys), before)
			if !certain {
				found.Line = 0
			}
			return found
		}
		own := parent.own()
		base := slices.IndexFunc(own, func(m *mark) bool { return !m.hasBody || !slices.Contains(m.reads, "super") })
		switch {
		case base >= 0 && own[base].computed:
			return sourceAt(own[base], slices.Concat(own[base].reads, keys), before)
		case base >= 0:
			return n.defaultName()
		}
	}
	return source{}
}

// defaultName is the entry whose key is an object's name.
func (n *node) defaultName() source {
	if n.key == "name" && n.parent.key == "metadata" && n.parent.parent.key == n.text() {
		if own := n.parent.parent.own(); len(own) > 0 {
			return sourceAt(own[0], own[0].keys, n.events)
		}
	}
	return source{}
}

// spreadBy finds the spread that put the field into its parent. Of a map's, the last wins; a list's could be any.
func (n *node) spreadBy() (giver *mark, certain bool) {
	given := n.memberName()
	isList := n.parent.shape == list
	if isList {
		given = fmt.Sprint(n.scalar)
	}
	certain = true
	for _, fired := range n.parent.fired {
		if fired.kind == spread && (slices.Contains(fired.gives, given) || isList && n.shape != scalar) {
			// A spread that the later one reads from raises no doubt.
			if isList && giver != nil && giver != fired.mark && !slices.Contains(fired.reads, giver.root) {
				certain = false
			}
			giver = fired.mark
		}
	}
	return giver, certain
}

func sourceAt(definition *mark, words []string, seen events) source {
	firm, loose := inputs(words, seen, definition)
	return source{definition.Place, definition, firm, loose}
}

// inputs finds the members that an expression with these words has read, however indirectly.
// A member counts only if it was evaluated and is named: constraints and conditions evaluate others too.
func inputs(words []string, seen events, except *mark) (firm, loose []*mark) {
	named := map[string]bool{}
	learn := func(words []string) {
		for _, word := range words {
			named[word] = true
		}
	}
	learn(words)
	for count := -1; count < len(firm); {
		count = len(firm)
		for i, e := range slices.Concat(seen.fired, seen.earlier) {
			byName := e.named && named[e.name]
			reached := byName || named[e.root]
			if i >= len(seen.fired) {
				reached = byName && (e.local || named[e.root])
			}
			if reached && e.assigns && e.mark != except && !slices.Contains(firm, e.mark) {
				firm = append(firm, e.mark)
				learn(e.reads)
			}
		}
	}
	for count := -1; count < len(loose); {
		count = len(loose)
		for _, e := range seen.earlier {
			if named[e.root] && e.assigns && e.mark != except &&
				!slices.Contains(firm, e.mark) && !slices.Contains(loose, e.mark) {
				loose = append(loose, e.mark)
				learn(e.reads)
			}
		}
	}
	return firm, loose
}

// lineage returns the members that define the field and its ancestors, innermost first.
func (n *node) lineage() (members []*mark) {
	for ; n != nil && n.parent != nil; n = n.parent {
		own := n.own()
		if giver, certain := n.spreadBy(); giver != nil && certain && n.parent.shape != list {
			own = append(own, giver)
		}
		members = append(members, own...)
	}
	return members
}

// conditions are the words that decide whether the field exists, and what its ancestors are made from.
func (n *node) conditions() (guards, arguments []string) {
	for _, member := range append(n.lineage(), n.source().mark) {
		if member != nil {
			guards = append(guards, member.guards...)
			arguments = append(arguments, member.reads...)
		}
	}
	return guards, arguments
}
