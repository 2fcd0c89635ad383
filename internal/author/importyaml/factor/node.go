package factor

import (
	"maps"
	"slices"

	"fleetgen/internal/fleet/tree"
)

// form is the sort of Pkl value that a node is written as.
type form int

const (
	undecided form = iota // a value that a layer leaves to those below it
	scalarForm
	classForm
	mappingForm
	dynamicForm
	listingForm
)

// scalar is a value without members.
type scalar struct {
	text     string // a string's pattern, Pkl source, or what identifies the table
	isString bool
	verbatim bool // a number that Pkl cannot hold, and so has to pass through as text
	table    *table
}

// node is a value of one leaf, or as much of one as a layer gives. Nodes never change.
type node struct {
	form     form
	scalar   scalar
	fields   map[string]*node // by pattern
	items    []*node
	ids      []scalar // what tells items apart
	idField  string   // the field that ids come from, if any
	explicit bool     // no declared type says what `new` makes here
	entries  bool     // its keys are data, and not the names of fields
	implicit bool     // it exists without being written
	version  bool     // it says which release runs, so no two envs may share it
}

func null() *node { return &node{form: scalarForm, scalar: scalar{text: "null"}} }

func (n *node) isDecided() bool { return n != nil && n.form != undecided }

func (n *node) isNull() bool { return n != nil && n.scalar == scalar{text: "null"} }

// emptied returns a node of the same sort without members.
func (n *node) emptied() *node {
	empty := *n
	empty.fields = map[string]*node{}
	empty.items = nil
	empty.ids = nil
	return &empty
}

func same(a, b *node) bool {
	return a == b || a.form == b.form && a.scalar.is(b.scalar) &&
		slices.EqualFunc(a.items, b.items, same) && maps.EqualFunc(a.fields, b.fields, same)
}

// startsWith reports whether a list begins with these items, whatever they hold.
func (n *node) startsWith(ids []scalar) bool {
	return len(n.ids) >= len(ids) && slices.Equal(n.ids[:len(ids)], ids)
}

func (s scalar) is(other scalar) bool { return s.text == other.text && s.isString == other.isString }

// in returns the value that a leaf sees.
func (s scalar) in(leaf tree.ID) scalar {
	if s.table != nil {
		s = s.table.values[leaf.Cluster]
	}
	s.text = expand(s.text, leaf)
	return s
}
