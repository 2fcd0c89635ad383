// Package edit writes Pkl: it prints values and members, and changes existing source.
//
// [Set], [Insert] and [Remove] change a user's module and leave its comments and layout alone. [Rewrite] makes the
// throwaway copies that probes evaluate. [Format] prints a member of a new module.
//
// Names and values are data: whatever they hold, they are escaped or refused. Only [Code] makes code.
//
// An edit sees text, not values. It refuses a member that a generator may define, and an element that it cannot
// single out. It cannot know what a spread holds, what a computed key is, what else a predicate matches or what
// refers to a name. So the caller proves an edit by evaluating the result.
package edit

import (
	"errors"
	"fmt"
	"slices"

	"fleetgen/internal/pkl/syntax"
)

// Reasons that an edit is refused. Source that does not parse gives a [*syntax.SyntaxError].
var (
	ErrNotFound  = errors.New("the module does not define it")
	ErrExists    = errors.New("the module already defines it")
	ErrNoBody    = errors.New("it has no braces to write into")
	ErrNoValue   = errors.New("it is only declared, so it has no value to replace")
	ErrGenerated = errors.New("a `when` or `for` may define it")
	ErrAmbiguous = errors.New("the module's text does not tell which element is meant")
)

// Set assigns value to the member at path. It replaces the value or the braces that are there and keeps their
// comments, or else adds the member and as much of the path as the module lacks.
func Set(source string, path Path, value Value) (string, error) {
	if err := errors.Join(path.checkMember(), value.check()); err != nil {
		return "", err
	}
	last := len(path) - 1
	parent, missing, err := descend(source, path[:last])
	if err != nil {
		return "", err
	}
	index := -1
	if len(missing) == 0 {
		if index, err = parent.find(path[last]); err != nil {
			return "", fmt.Errorf("%s: %w", path, err)
		}
	}
	if index < 0 {
		return parent.add(nest(missing, Member{Step: path[last], Value: value}), path)
	}
	if old := parent.members[index]; old.Value.Empty() && len(old.Bodies) == 0 {
		return "", fmt.Errorf("%s: %w", path, ErrNoValue)
	}
	return apply(source, parent.replacing(index, value))
}

// Insert adds member at the end of the object at path, with as much of the path as the module lacks.
// An empty path is the module itself.
func Insert(source string, path Path, member Member) (string, error) {
	if err := errors.Join(path.check(), member.check()); err != nil {
		return "", err
	}
	if len(path) == 0 && member.Step.kind != propertyStep {
		return "", errNotProperty
	}
	parent, missing, err := descend(source, path)
	if err != nil {
		return "", err
	}
	return parent.add(nest(missing, member), append(slices.Clone(path), member.Step))
}

// add refuses a member that the body has, or may have. The path is for the message.
func (b body) add(member Member, path Path) (string, error) {
	index := -1
	var err error
	if !member.Local || b.isClass {
		index, err = b.find(member.Step)
	}
	if index >= 0 || (member.Local || b.isClass) && b.hasLocal(member.Step.name) {
		err = ErrExists
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return apply(b.source, b.appending(member))
}

// Remove deletes the member at path, with its doc comment, its annotations and the `lint:ignore` comments that
// govern nothing else. Other comments around it stay.
// So does an object that is left empty, because `["web"] {}` still creates the entry.
func Remove(source string, path Path) (string, error) {
	if err := path.checkMember(); err != nil {
		return "", err
	}
	parent, index, err := locate(source, path)
	if err != nil {
		return "", err
	}
	if source, err = splice(source, parent.releasingComments(index)); err != nil {
		return "", err
	}
	if parent, index, err = locate(source, path); err != nil {
		return "", err
	}
	return apply(source, parent.removing(index))
}

// nest wraps member in a body for each step.
func nest(path Path, member Member) Member {
	for _, step := range slices.Backward(path) {
		member = Member{Step: step, Members: []Member{member}}
	}
	return member
}

// apply never returns a module that has stopped parsing.
func apply(source string, change Edit) (string, error) {
	edited, err := splice(source, []Edit{change})
	if err != nil {
		return "", err
	}
	if _, err := syntax.Parse(edited); err != nil {
		return "", fmt.Errorf("the edit would break the module: %w", err)
	}
	return edited, nil
}
