package explain

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"fleetgen/internal/inspect/explain/origin"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/pkl/probe"
)

type shape string

const (
	scalar   shape = "scalar"
	mapping  shape = "map"
	list     shape = "list"
	resource shape = "file"   // the result of read(); the value is its URI
	failed   shape = "failed" // it cannot be evaluated at this layer
	unset    shape = "unset"  // a null that is not rendered
)

// node is a field at one layer, with the marks that fired when it was read.
type node struct {
	key      string
	shape    shape
	scalar   manifest.Value
	needs    string // the property whose absence made it fail
	children []*node
	parent   *node // in the module, wherever the field is rendered
	events

	inherited *origin.Place // where it is written, if it comes from the data that the layers start from
	hidden    bool          // it is a class's `omit`
	omittedBy *node         // the `omit` that has unset it
	slot      string        // in a rendered list, the index that the entry has in the leaf
	mixed     mixed         // in a pod spec, its way through `finish.pods`

	// The rest is for the fields of an Application, which the template puts together.
	member     string        // the key in the module, if that differs
	identity   string        // pairs list entries across layers, in place of their name
	place      *origin.Place // in a values file
	overridden []*node       // by it, within the layer
	chosenBy   *node
}

// events are the marks that fired on the way to a field, and those that the field itself set off.
type events struct{ earlier, fired []event }

type event struct {
	*mark
	gives []string // the keys or elements of a spread
}

type record struct {
	Depth      int
	Key, Shape string
	Value      manifest.Value
}

// splitReads divides the signals by field. probe.pkl sends "begin" and "end" around each field,
// and "last" before the last step of its path. Any other signal is the number of a mark.
func splitReads(signals []probe.Signal, marks []*mark) (reads []events) {
	var current events
	for _, signal := range signals {
		switch signal.Name {
		case "begin":
			current = events{}
		case "last":
			current = events{earlier: current.fired}
		case "end":
			reads = append(reads, current)
			current = events{}
		default:
			if number, err := strconv.Atoi(signal.Name); err == nil && number >= 0 && number < len(marks) {
				current.fired = append(current.fired, event{mark: marks[number], gives: signal.Words})
			}
		}
	}
	return reads
}

// Only the name is taken from Pkl's message, whose rest may quote a secret.
var undefinedProperty = regexp.MustCompile("^(?:Tried to read property|missing required field) `([\\w$]+)`")

// assemble builds the tree of records that come parents first.
func assemble(records []record, reads []events) *node {
	var open []*node
	for i, r := range records {
		n := &node{key: r.Key, shape: shape(r.Shape), scalar: r.Value, events: reads[i]}
		text, _ := r.Value.(string)
		switch r.Shape {
		case "yaml":
			n.shape, n.scalar = scalar, nil
			if documents, err := manifest.ReadDocuments([]byte(text)); err == nil && len(documents) == 1 {
				if entries, _ := documents[0].Value.([]manifest.Value); len(entries) == 1 {
					n.scalar = entries[0]
				}
			}
		case "omit":
			n.shape, n.hidden = scalar, true
		case "failed":
			n.scalar = nil
			if undefinedProperty.MatchString(text) {
				n.needs = undefinedProperty.FindStringSubmatch(text)[1]
			}
		}
		open = append(open[:r.Depth], n)
		if r.Depth > 0 {
			n.parent = open[r.Depth-1]
			n.parent.children = append(n.parent.children, n)
		}
	}
	open[0].omitNulls()
	return open[0]
}

// omitNulls leaves out the nulls of typed objects, as a render does.
func (n *node) omitNulls() {
	for _, child := range n.children {
		child.omitNulls()
		if n.shape == "typed" && child.shape == scalar && child.scalar == nil {
			child.shape = unset
		}
	}
	if n.shape == "typed" {
		n.shape = mapping
	}
}

// nodeOf is plain data as a tree, without marks.
func nodeOf(key string, value manifest.Value) *node {
	n := &node{key: key, shape: scalar}
	switch value := value.(type) {
	case map[string]manifest.Value:
		n.shape = mapping
		for _, key := range manifest.Keys(value) {
			n.children = append(n.children, nodeOf(key, value[key]))
		}
	case []manifest.Value:
		n.shape = list
		for i, entry := range value {
			n.children = append(n.children, nodeOf(strconv.Itoa(i), entry))
		}
	default:
		n.scalar = value
	}
	return n
}

// at follows keys. It ends early at a field that failed, and is nil where they lead nowhere.
func (n *node) at(keys ...string) *node {
	for _, key := range keys {
		if n == nil || n.shape == failed {
			break
		}
		index := slices.IndexFunc(n.children, func(child *node) bool { return child.key == key })
		if index < 0 {
			return nil
		}
		n = n.children[index]
	}
	return n
}

func (n *node) memberName() string { return cmp.Or(n.member, n.key) }

func (n *node) present() bool { return n != nil && n.shape != unset }

func (n *node) text() (text string) {
	if n != nil {
		text, _ = n.scalar.(string)
	}
	return text
}

func sameValue(a, b *node) bool { return manifest.Equal(a.value(), b.value()) }

const notEvaluated = "(not evaluated)"

func (n *node) value() manifest.Value {
	switch n.shape {
	case mapping:
		fields := map[string]manifest.Value{}
		for _, child := range n.children {
			if child.present() {
				fields[child.key] = child.value()
			}
		}
		return fields
	case list:
		entries := []manifest.Value{}
		for _, child := range n.kept() {
			entries = append(entries, child.value())
		}
		return entries
	case failed:
		return notEvaluated
	}
	return n.scalar
}
