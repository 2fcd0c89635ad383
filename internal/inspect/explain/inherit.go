package explain

import (
	"slices"

	"fleetgen/internal/inspect/explain/origin"
	"fleetgen/internal/inspect/upstream"
)

// upstreamNode is a document's data, with the line of each field.
func upstreamNode(document *upstream.Document) *node {
	root := nodeOf("", document.Fields)
	root.startAt(nil, func(keys []string) origin.Place {
		return origin.Place{File: document.File, Line: document.Line(keys...), Chart: document.Chart}
	})
	return root
}

// startAt makes a tree one that the layers start from.
func (n *node) startAt(keys []string, placeOf func(keys []string) origin.Place) {
	place := placeOf(keys)
	n.inherited = &place
	for _, child := range n.children {
		child.startAt(append(slices.Clip(keys), child.key), placeOf)
	}
}

// startFrom puts data that no layer wrote ahead of the layers, and finds in each what is left of it.
func (r *reading) startFrom(base *node, nodes []*node) []*node {
	r.layers = slices.Concat([]layer{{}}, r.layers)
	all := []*node{base}
	for _, n := range nodes {
		if n == nil {
			n = base
		} else {
			n.inherit(base)
		}
		all = append(all, n)
	}
	return all
}

// inherit finds the fields that still come from base. A layer's list keeps base's indexes, whatever it omits.
func (n *node) inherit(base *node) {
	if n.shape != base.shape || n.isAssigned() || n.shape == scalar && !sameValue(n, base) {
		return
	}
	n.inherited = base.inherited
	for _, original := range base.children {
		index := slices.IndexFunc(n.children, func(child *node) bool { return child.key == original.key })
		// A class does not show the fields that are newer than it, and they are rendered all the same.
		switch {
		case index < 0 && n.shape == mapping:
			n.children = append(n.children, original)
		case index < 0:
		case n.children[index].shape == unset && !n.children[index].isAssigned():
			n.children[index] = original
		default:
			n.children[index].inherit(original)
		}
	}
}

// isAssigned is true if a member has replaced what the field inherits.
func (n *node) isAssigned() bool {
	if n.parent != nil && n.parent.shape != list {
		if giver, _ := n.spreadBy(); giver != nil {
			return true
		}
	}
	return slices.ContainsFunc(n.own(), (*mark).replaces)
}

func (m *mark) replaces() bool {
	amendsSuper := m.hasBody && slices.Contains(m.reads, "super")
	return m.assigns && m.kind != spread && !amendsSuper
}
