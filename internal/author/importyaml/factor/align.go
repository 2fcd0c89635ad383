package factor

import (
	"slices"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
)

// slot is a leaf's value at some place, and the node to be made of it.
type slot struct {
	leaf  tree.ID
	value manifest.Value
	node  *node
}

// site is a place in an object.
type site struct {
	typ    *pklType // nil in untyped data
	depth  int      // 0 for the object itself
	key    string   // of the nearest field
	owner  string   // the name of the list item that has this field, if any
	pooled bool     // it is within list items that are not matched across leaves
	eager  bool     // it is evaluated even in the leaves that drop the object
}

// aligner makes nodes of an app's values, looking at the same place in all its leaves at once.
type aligner struct {
	leaves    []tree.ID
	clusters  map[string]int  // how many each env has
	reordered map[string]bool // the fields of the current object whose lists differ in order
}

// align fills in the nodes of slots, which are sorted by leaf.
func (a aligner) align(at site, slots []slot) {
	var objects, lists, scalars []slot
	for _, it := range slots {
		switch it.value.(type) {
		case map[string]manifest.Value:
			objects = append(objects, it)
		case []manifest.Value:
			lists = append(lists, it)
		default:
			scalars = append(scalars, it)
		}
	}
	if len(objects) > 0 {
		a.alignObjects(at, objects)
	}
	if len(lists) > 0 {
		a.alignLists(at, lists)
	}
	values := scalarsOf(scalars)
	varies := slices.ContainsFunc(values, func(it scalar) bool { return it != values[0] })
	for i, value := range values {
		*scalars[i].node = node{form: scalarForm, scalar: value, version: isVersion(at.key, value, varies)}
	}
	a.tabulate(at, scalars)
}

func scalarsOf(slots []slot) []scalar {
	var samples []sample
	for _, it := range slots {
		if text, isString := it.value.(string); isString {
			samples = append(samples, sample{it.leaf, text})
		}
	}
	patterns := patternsOf(samples)
	scalars := make([]scalar, len(slots))
	for i, it := range slots {
		if _, isString := it.value.(string); isString {
			scalars[i] = scalar{text: patterns[0], isString: true}
			patterns = patterns[1:]
		} else {
			scalars[i] = constant(it.value)
		}
	}
	return scalars
}

// textMaps are the fields whose keys are data, even in an object that has no type.
var textMaps = []string{"labels", "annotations", "matchLabels", "nodeSelector", "stringData"}

func (a aligner) alignObjects(at site, slots []slot) {
	shape := node{form: dynamicForm, explicit: true, implicit: at.depth == 1 && at.key == "metadata"}
	switch {
	case at.typ != nil && at.typ.class != nil:
		shape.form = classForm
		shape.explicit = false
	case at.typ != nil && at.typ.entry != nil:
		shape.form = mappingForm
		shape.explicit = false
		shape.entries = true
	default:
		shape.entries = slices.Contains(textMaps, at.key)
	}
	var keys []sample
	var owners []slot
	for _, it := range slots {
		*it.node = *shape.emptied()
		fields, _ := it.value.(map[string]manifest.Value)
		for key, value := range fields {
			keys = append(keys, sample{it.leaf, key})
			owners = append(owners, slot{it.leaf, value, it.node})
		}
	}
	var patterns []string
	if shape.form != classForm && at.depth > 0 && !shape.implicit {
		patterns = patternsOf(keys)
		if canCollide(patterns, a.leaves) {
			patterns = nil
		}
	}
	children := map[string][]slot{}
	for i, it := range owners {
		key := keys[i].text
		child := &node{}
		if patterns != nil {
			key = patterns[i]
		}
		it.node.fields[key] = child
		children[key] = append(children[key], slot{it.leaf, it.value, child})
	}
	for key, group := range children {
		inner := site{
			typ:    at.typ.field(key),
			depth:  at.depth + 1,
			key:    key,
			owner:  at.owner,
			pooled: at.pooled,
			eager:  at.depth == 0 || shape.implicit,
		}
		a.align(inner, group)
	}
}
