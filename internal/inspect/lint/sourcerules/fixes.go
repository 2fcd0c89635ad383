package sourcerules

import (
	"context"
	"maps"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/syntax"
)

// NewLayer is the text of a layer that says nothing.
const NewLayer = "amends \"...\"\n"

// Fix is the remedy of a finding, as data. A trial has shown it to keep the output, but not beside other fixes.
type Fix struct {
	Finding   problem.Finding
	Overrides []Override
	Parent    string   // the layer that they move to, which may not exist yet; empty if they only go
	Users     []string // the leaves' modules that the edit can reach
}

// Override is one assignment, and the places from which it is removed.
type Override struct {
	Path   edit.Path
	Value  edit.Value
	Places []Place
}

// Place is a member of a module.
type Place struct {
	File string
	syntax.Member
}

// Fixes returns the remedies of the redundant and the shared overrides that [Check] reports.
func Fixes(ctx context.Context, input Input) ([]Fix, error) {
	off := map[problem.Rule]bool{}
	maps.Copy(off, input.Off)
	for _, rule := range probingRules {
		off[rule.name] = true
	}
	input.Off = off
	_, fixes, err := check(ctx, &input)
	return fixes, err
}

func (s site) removal() Fix {
	return Fix{
		Finding: s.module.finding(rulenames.RedundantOverride, s.Line,
			s.label()+" repeats the inherited value", "Remove it: the output stays the same."),
		Overrides: []Override{{Places: []Place{{s.module.path, *s.Member}}}},
		Users:     usersOf(s.module),
	}
}

func (f *family) fix() Fix {
	fix := Fix{Finding: f.finding(), Parent: f.parent.path, Users: usersOf(f.modules()...)}
	for _, spelling := range f.shared {
		first := f.children[0].spelt(spelling)
		override := Override{Path: first.editPath(), Value: edit.Code(first.Value.In(first.module.text))}
		for _, child := range f.children {
			override.Places = append(override.Places, Place{child.path, *child.spelt(spelling).Member})
		}
		fix.Overrides = append(fix.Overrides, override)
	}
	return fix
}

// Raise writes the overrides into the parent's text.
func (f Fix) Raise(parent string) (_ string, err error) {
	for _, override := range f.Overrides {
		if parent, err = edit.Set(parent, override.Path, override.Value); err != nil {
			return "", err
		}
	}
	return parent, nil
}

// usersOf lists the leaves' modules that use any of the modules.
func usersOf(modules ...*module) []string {
	users := map[string]bool{}
	for _, m := range modules {
		for _, user := range m.users {
			users[user.module] = true
		}
	}
	return slices.Sorted(maps.Keys(users))
}
