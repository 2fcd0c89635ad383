package syntax

import "slices"

// Span is a range of bytes in a source.
type Span struct{ Start, End int }

// Empty reports whether the span holds no text.
func (s Span) Empty() bool { return s.Start == s.End }

// In returns the span's text.
func (s Span) In(source string) string { return source[s.Start:s.End] }

// MemberKind classifies a member.
type MemberKind int

// The kinds of member.
const (
	Property    MemberKind = iota // name = value, or name { ... }
	Entry                         // [key] = value, or [key] { ... }
	Predicate                     // [[condition]] = value, or [[condition]] { ... }
	Element                       // a bare expression
	Spread                        // ...value
	For                           // for (names in key) { ... }
	When                          // when (key) { ... } else { ... }
	Declaration                   // a class, type alias, function or import
)

// Member is a member of a module or of an object body.
type Member struct {
	Kind      MemberKind
	Span               // all of it, with its doc comment and annotations
	Line      int      // after the doc comment and annotations
	Modifiers []string // such as local and hidden
	// Name is that of a property, class, alias or function, without backticks, or an entry's key
	// if that is a constant string. Named tells an empty name from none.
	Name  string
	Named bool
	Key   Span // a name as written, a key, a condition, or what a for iterates over
	Type  Type // a property's annotation
	Value Span // the right-hand side, element or spread; empty if the member amends
	// Parent is `new X` or `(x)`, if Value is that with Bodies and nothing more.
	Parent Span
	// Bodies make the member's own object, in order. For a generator they are its body and its else.
	Bodies []Body
	// Inner are the other outermost bodies in Value: in arguments, branches, operands or Parent.
	Inner []Body
	// Declared is set for a declaration, and nil for any other kind.
	Declared *Declared
}

// Has reports whether the member has a modifier.
func (m Member) Has(modifier string) bool { return slices.Contains(m.Modifiers, modifier) }

// Body is a list of members in braces.
type Body struct {
	Span            // with the braces
	Parameters Span // of { key -> ... }, with the arrow
	Members    []Member
}

// Walk visits members in source order, at any depth, but does not enter declarations. The visitor gets the
// enclosing members, outermost first, in a slice that is valid only during the call.
func Walk(members []Member, visit func(member *Member, enclosing []*Member)) {
	walk(members, nil, visit)
}

func walk(members []Member, enclosing []*Member, visit func(*Member, []*Member)) {
	for i := range members {
		member := &members[i]
		visit(member, enclosing)
		for _, body := range slices.Concat(member.Inner, member.Bodies) {
			walk(body.Members, append(enclosing, member), visit)
		}
	}
}
