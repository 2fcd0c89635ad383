package edit

import (
	"cmp"
	"errors"
	"slices"
)

// Member is a member to be written. It has a Value, or else a body of Members.
type Member struct {
	Step  Step // zero for an element
	Local bool
	Value Value

	New     bool   // the body replaces the inherited object, and does not amend it
	Class   string // what follows `new`, if anything
	Members []Member
	Spaced  bool // blank lines stand between the members
}

var (
	errValueAndBody = errors.New("a member cannot have both a value and a body")
	errLocal        = errors.New("only a property can be local")
)

func (m Member) check() error {
	switch {
	case m.Value.isSet() && (m.isNew() || len(m.Members) > 0):
		return errValueAndBody
	case m.Local && m.Step.kind != propertyStep:
		return errLocal
	case m.Class != "" && checkName(m.Class) != nil:
		return checkName(m.Class)
	}
	for _, inner := range m.Members {
		if err := inner.check(); err != nil {
			return err
		}
	}
	return cmp.Or(m.Step.check(), m.Value.err)
}

func (m Member) isNew() bool { return m.New || m.Class != "" }

func (m Member) constructor() string {
	if m.Class == "" {
		return "new"
	}
	return "new " + spellName(m.Class)
}

func (m Member) hasOnlyElements() bool {
	return !slices.ContainsFunc(m.Members, func(inner Member) bool { return inner.Step.kind != elementStep })
}

func (m Member) hasProperty(name string) bool {
	return slices.ContainsFunc(m.Members, func(inner Member) bool {
		return inner.Step.kind == propertyStep && inner.Step.name == name
	})
}
