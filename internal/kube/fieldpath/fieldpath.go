// Package fieldpath is the one syntax for naming a field of an object,
// as in spec.template.spec.containers[name=main].image or metadata.labels["a.b/c"].
package fieldpath

// Path leads from an object to one of its fields. The empty path is the object itself.
type Path []Step

// Kind says how a step picks its child.
type Kind int

// The kinds of step.
const (
	Key   Kind = iota // .name or ["name"]
	Index             // [0]
	Match             // [name=main] or [port=53,protocol=UDP]
	Every             // [*]
)

// Step picks from a map or a list.
type Step struct {
	Kind  Kind
	Key   string
	Index int
	Match []Condition
}

// Condition holds for a list entry whose field Key, written as text, is Value.
type Condition struct{ Key, Value string }
