package explain

import "slices"

// applyOmits unsets the entries of lists that say `omit = true`.
// That field is hidden in a class. In data it is told from a field of that name only where a layer amends base data.
func (n *node) applyOmits(amendsBase bool) {
	if n == nil {
		return
	}
	for _, child := range n.children {
		child.applyOmits(amendsBase)
	}
	flag := n.at("omit")
	if n.shape != mapping || flag == nil || n.parent == nil || n.parent.shape != list {
		return
	}
	if omitted, isBoolean := flag.scalar.(bool); flag.hidden || isBoolean && amendsBase && flag.isAssigned() {
		n.children = slices.DeleteFunc(n.children, func(child *node) bool { return child == flag })
		if omitted {
			n.shape, n.omittedBy = unset, flag
		}
	}
}

// kept are the entries of a list that no layer omits.
func (n *node) kept() []*node {
	return slices.DeleteFunc(slices.Clone(n.entries()), func(entry *node) bool { return entry.omittedBy != nil })
}

// applyNulls unsets the nulls that take a field back, and the maps and lists that this leaves empty.
// Only the render tells them from those that are data.
func (t *track) applyNulls() {
	for _, child := range t.children {
		child.applyNulls()
	}
	if t.rendered() != nil {
		return
	}
	for _, n := range slices.Backward(t.nodes[:len(t.nodes)-1]) {
		if n == nil || n.shape == unset {
			continue
		}
		isEmptied := len(n.children) > 0 && !slices.ContainsFunc(n.children, (*node).present)
		if !isEmptied && (n.shape != scalar || n.scalar != nil) {
			return
		}
		n.shape = unset
	}
}
