package syntax

import (
	"path"
	"strings"
)

// Keyword says what a declaration declares.
type Keyword string

// The keywords that start a declaration.
const (
	Import    Keyword = "import"
	Class     Keyword = "class"
	TypeAlias Keyword = "typealias"
	Function  Keyword = "function"
)

// Declared is the inside of a [Declaration]. Its name and modifiers are the member's.
type Declared struct {
	Keyword        Keyword
	URI            string // of an import
	TypeParameters []string
	Parameters     []Parameter // of a function
	Type           Type        // what a class extends, an alias stands for, or a function returns
	Body           Body        // of a class; empty if it has no braces
	Result         *Member     // a function's expression, as an element; nil if it has none
}

// Parameter is a name that a function binds.
type Parameter struct {
	Name string
	Type Type
}

// Declares reports whether the member is a declaration with that keyword.
func (m Member) Declares(keyword Keyword) bool {
	return m.Declared != nil && m.Declared.Keyword == keyword
}

// ImportName returns the name under which an import's module is known.
func (m Member) ImportName() string {
	if m.Named || !m.Declares(Import) {
		return m.Name
	}
	return strings.TrimSuffix(path.Base(m.Declared.URI), ".pkl")
}
