package syntax

// TypeKind classifies a type.
type TypeKind int

// The kinds of type.
const (
	NoType       TypeKind = iota // none is written
	NamedType                    // Int, core.Pod or Listing<String>
	LiteralType                  // "Always"
	UnionType                    // A | B
	FunctionType                 // (A, B) -> C
)

// Type is a type as it is written. A type in parentheses is that type, with what follows the parentheses added.
type Type struct {
	Span
	Kind TypeKind
	// Name is a named type's name, with its module and without backticks, or a literal type's text.
	Name string
	// Parts are a named type's arguments, a union's alternatives, or a function's parameters and then its result.
	Parts       []Type
	Default     bool // it is the alternative that is marked with *
	Nullable    bool
	Constraints []Span
}
