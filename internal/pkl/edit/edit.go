// Package edit writes Pkl: it prints values and members, and changes existing source.
//
// [Set], [Insert] and [Remove] change a user's module and leave its comments and layout alone. [Rewrite] makes the
// throwaway copies that probes evaluate. [Format] prints a member of a new module.
//
// Names and values are data: whatever they hold, they are escaped or refused. Only [Code] makes code.
//
// An edit sees text, not values. It does not look into generators, and cannot know what a computed key is, what a
// predicate matches or what refers to a name. So the caller proves an edit by evaluating the result.
package edit

import (
	"errors"
	"fmt"
	"slices"

	"fleetgen/internal/pkl/syntax"
)

// Reasons that an edit is refused. Source that does not parse gives a [*syntax.SyntaxError].
var (
	ErrNotFound = errors.New("the module does not define it")
	ErrExists   = errors.New("the module already defines it")
	ErrNoBody   = errors.New("it has no braces to write into")
	ErrNoValue  = errors.New("it is not assigned with `=`, so it has no value to replace")
)

// Set assigns value to the member at path. It replaces the value that is there, or else adds the member and as
// much of the path as the module lacks.
func Set(source string, path Path, value Value) (string, error) {
	if err := errors.Join(path.checkMember(), value.check()); err != nil {
		return "", err
	}
	last := len(path) - 1
	parent, missing, err := descend(source, path[:last])
	if err != nil {
		return "", err
	}
	index := parent.find(path[last])
	if len(missing) > 0 || index < 0 {
		return apply(source, parent.appending(nest(missing, Member{Step: path[last], Value: value})))
	}
	if parent.members[index].Value.Empty() {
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
	if len(missing) == 0 && !member.Local && parent.find(member.Step) >= 0 {
		return "", fmt.Errorf("%s: %w", append(slices.Clone(path), member.Step), ErrExists)
	}
	return apply(source, parent.appending(nest(missing, member)))
}

// Remove deletes the member at path, with its doc comment and annotations. Other comments around it stay.
// So does an object that is left empty, because `["web"] {}` still creates the entry.
func Remove(source string, path Path) (string, error) {
	if err := path.checkMember(); err != nil {
		return "", err
	}
	module, err := parseModule(source)
	if err != nil {
		return "", err
	}
	parent, index := module.lastDefinition(path)
	if index < 0 {
		return "", fmt.Errorf("%s: %w", path, ErrNotFound)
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
