package edit

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"fleetgen/internal/pkl/syntax"
)

// Step addresses a member within its object. The zero Step is that of an element, which has no address.
type Step struct {
	kind stepKind
	name string // of a property, or of the field that a predicate compares
	key  Value  // of an entry; what the field must equal; or, without a field, the whole condition
}

type stepKind int

const (
	elementStep stepKind = iota
	propertyStep
	entryStep
	predicateStep
)

// Property is `name`.
func Property(name string) Step { return Step{kind: propertyStep, name: name} }

// Entry is `[key]`. A whole number also addresses an element that the module itself writes.
func Entry(key Value) Step { return Step{kind: entryStep, key: key} }

// Where is `[[field == value]]`, or the element or entry that the module itself writes with that literal field.
func Where(field string, value Value) Step {
	value.err = cmp.Or(value.err, checkName(field))
	return Step{kind: predicateStep, name: field, key: value}
}

// StepOf returns the step that addresses a member of source, or the zero Step if none does.
func StepOf(member syntax.Member, source string) Step {
	switch member.Kind {
	case syntax.Property:
		return Property(member.Name)
	case syntax.Entry:
		return Entry(Code(member.Key.In(source)))
	case syntax.Predicate:
		return Step{kind: predicateStep, key: Code(member.Key.In(source))}
	default:
		return Step{}
	}
}

// String returns the step as it stands before a member's `=` or `{`.
func (s Step) String() string { return s.spell("") }

// spell puts receiver before the field of a predicate.
func (s Step) spell(receiver string) string {
	switch {
	case s.kind == propertyStep:
		return spellName(s.name)
	case s.kind == entryStep:
		return "[" + s.key.oneLine() + "]"
	case s.kind == predicateStep && s.name == "":
		return "[[" + s.key.oneLine() + "]]"
	case s.kind == predicateStep:
		return "[[" + receiver + spellName(s.name) + " == " + s.key.oneLine() + "]]"
	default:
		return ""
	}
}

func (s Step) check() error {
	switch s.kind {
	case elementStep:
		return nil
	case propertyStep:
		return checkName(s.name)
	default:
		return s.key.check()
	}
}

// is reports whether two steps differ at most in spelling.
func (s Step) is(other Step) bool {
	switch {
	case s.kind != other.kind || s.kind == elementStep:
		return false
	case s.kind == propertyStep:
		return s.name == other.name
	default:
		return slices.Equal(s.normalTokens(), other.normalTokens())
	}
}

// normalTokens also leaves out the `this.` that starts a predicate.
func (s Step) normalTokens() []string {
	texts := normalTokens(s.String())
	if s.kind == predicateStep && len(texts) > 4 && texts[2] == "this" && texts[3] == "." {
		return slices.Delete(texts, 2, 4)
	}
	return texts
}

// normalTokens leaves out comments, backticks and the delimiters of strings.
func normalTokens(code string) []string {
	var texts []string
	for _, token := range syntax.Tokens(code) {
		if text, isConstant := token.Constant(); isConstant {
			texts = append(texts, Quote(text))
		} else if token.Kind != syntax.Comment {
			texts = append(texts, strings.Trim(token.Text, "`"))
		}
	}
	return texts
}

// Path leads from a module to one of its members, at any depth.
type Path []Step

var (
	errEmptyPath   = errors.New("the path is empty")
	errElementStep = errors.New("a path cannot lead to an element; address it by its index or by a field")
	errNotProperty = errors.New("a module can hold only properties")
)

// String returns a path such as deployments["web"].spec.
func (p Path) String() string {
	var text strings.Builder
	for i, step := range p {
		if i > 0 && step.kind == propertyStep {
			text.WriteString(".")
		}
		text.WriteString(step.String())
	}
	return text.String()
}

func (p Path) check() error {
	for i, step := range p {
		if step.kind == elementStep {
			return errElementStep
		}
		if i == 0 && step.kind != propertyStep {
			return errNotProperty
		}
		if err := step.check(); err != nil {
			return err
		}
	}
	return nil
}

// checkMember also refuses the path of the module itself.
func (p Path) checkMember() error {
	if len(p) == 0 {
		return errEmptyPath
	}
	return p.check()
}
