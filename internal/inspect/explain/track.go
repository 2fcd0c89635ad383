package explain

import (
	"cmp"
	"slices"
	"strconv"

	"fleetgen/internal/kube/fieldpath"
)

// track is one field through all the layers, and then in the render.
type track struct {
	path     fieldpath.Path
	nodes    []*node // nil where it is absent
	parent   *track
	children []*track
}

// newTrack pairs up the fields below nodes.
func newTrack(nodes []*node) *track {
	t := &track{nodes: nodes}
	t.branch()
	return t
}

func (t *track) rendered() *node { return t.nodes[len(t.nodes)-1] }

// latest is the field where it last had a value.
func (t *track) latest() *node {
	for _, n := range slices.Backward(t.nodes) {
		if n.present() {
			return n
		}
	}
	return nil
}

// nearest is the field at a layer, or else its closest ancestor there.
func (t *track) nearest(layer int) *node {
	for ; t != nil; t = t.parent {
		if t.nodes[layer] != nil {
			return t.nodes[layer]
		}
	}
	return nil
}

func (t *track) branch() {
	latest := t.latest()
	byKey := map[string]*track{}
	for layer, n := range slices.Backward(t.nodes) {
		if n == nil || latest == nil || n.shape != latest.shape {
			continue
		}
		paired := t.pairEntries(layer)
		for _, child := range n.children {
			found := paired[child]
			if n.shape == mapping {
				found = byKey[child.key]
			}
			if found == nil {
				found = &track{path: t.path.Child(stepTo(n, child)), nodes: make([]*node, len(t.nodes)), parent: t}
				t.children = append(t.children, found)
				byKey[child.key] = found
			}
			found.nodes[layer] = child
		}
	}
	for _, child := range t.children {
		child.branch()
	}
}

// pairEntries finds a list's entries in the layers below: by name, else by position.
func (t *track) pairEntries(layer int) map[*node]*track {
	if t.nodes[layer].shape != list {
		return nil
	}
	paired := map[*node]*track{}
	taken := map[*track]bool{}
	pairBy := func(same func(entry, later *node) bool) {
		for _, entry := range t.nodes[layer].children {
			for _, candidate := range t.children {
				if paired[entry] == nil && !taken[candidate] && same(entry, candidate.earliest()) {
					paired[entry] = candidate
					taken[candidate] = true
				}
			}
		}
	}
	samePosition := func(entry, later *node) bool { return entry.key == cmp.Or(later.slot, later.key) }
	pairBy(func(entry, later *node) bool { return samePosition(entry, later) && entry.name() == later.name() })
	pairBy(func(entry, later *node) bool { return entry.name() != "" && entry.name() == later.name() })
	pairBy(func(entry, later *node) bool {
		return samePosition(entry, later) && (entry.name() == "" || later.name() == "" || renamed(entry, later))
	})
	return paired
}

func (t *track) earliest() *node {
	return t.nodes[slices.IndexFunc(t.nodes, func(n *node) bool { return n != nil })]
}

func renamed(entry, later *node) bool {
	before, after := entry.own(), later.own()
	return len(before) > 0 && len(after) > 0 && before[0] == after[0]
}

func (n *node) name() string {
	if n.identity != "" {
		return n.identity
	}
	return n.at("name").text()
}

func stepTo(parent, child *node) fieldpath.Step {
	if parent.shape != list {
		return fieldpath.Step{Key: child.key}
	}
	name := child.at("name").text()
	isNamesake := func(other *node) bool { return other != child && other.omittedBy == nil && other.name() == name }
	if name != "" && !slices.ContainsFunc(parent.children, isNamesake) {
		return fieldpath.Step{Kind: fieldpath.Match, Match: []fieldpath.Condition{{Key: "name", Value: name}}}
	}
	index, _ := strconv.Atoi(child.key)
	return fieldpath.Step{Kind: fieldpath.Index, Index: index}
}

// child is the track of what has this key or index at a layer.
func (t *track) child(layer int, key string) *track {
	if t != nil {
		for _, child := range t.children {
			if n := child.nodes[layer]; n != nil && n.key == key {
				return child
			}
		}
	}
	return nil
}

// keys spells the path with the render's indexes.
func (t *track) keys() (keys []string) {
	for _, step := range t.path {
		if step.Kind == fieldpath.Index {
			step.Key = strconv.Itoa(step.Index)
		}
		keys = append(keys, step.Key)
	}
	for i := len(keys) - 1; t != nil && i >= 0; i, t = i-1, t.parent {
		if n := t.rendered(); n != nil {
			keys[i] = n.key
		}
	}
	return keys
}

// findLatest returns the tracks that a path names in the render, or else in the last layer that has it.
func (t *track) findLatest(path fieldpath.Path) (found []*track) {
	for layer := len(t.nodes) - 1; layer >= 0 && len(found) == 0; layer-- {
		found = t.find(layer, path)
	}
	return found
}

// find returns the tracks that a path names at a layer.
func (t *track) find(layer int, path fieldpath.Path) (found []*track) {
	n := t.nodes[layer]
	if n == nil {
		return nil
	}
	if len(path) == 0 {
		if n.present() || len(n.own()) > 0 {
			found = append(found, t)
		}
		return found
	}
	for _, child := range n.children {
		var picked bool
		switch step := path[0]; step.Kind {
		case fieldpath.Key:
			picked = n.shape == mapping && child.key == step.Key
		case fieldpath.Index:
			picked = n.shape == list && child.key == strconv.Itoa(step.Index)
		case fieldpath.Match:
			picked = n.shape == list && step.Matches(child.value())
		case fieldpath.Every:
			picked = true
		}
		if next := t.child(layer, child.key); picked && next != nil {
			found = append(found, next.find(layer, path[1:])...)
		}
	}
	return found
}

// ends are the fields at or below t that have no fields of their own.
func (t *track) ends() (ends []*track) {
	if latest := t.latest(); latest == nil || !slices.ContainsFunc(latest.children, (*node).present) {
		ends = append(ends, t)
	}
	for _, child := range t.children {
		ends = append(ends, child.ends()...)
	}
	return ends
}
