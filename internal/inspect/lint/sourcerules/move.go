package sourcerules

import (
	"maps"
	"slices"

	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/syntax"
)

// spelling is an override's path and value as one text, so that equal overrides can be found in other modules.
// It is empty for any other member, and for one that depends on a generator or a body's parameter.
func (s site) spelling() string {
	isInGenerator := len(s.steps) != len(s.enclosing)+1
	if !s.overrides() || isInGenerator || slices.ContainsFunc(s.enclosing, lacksPlainBody) {
		return ""
	}
	return s.editPath().String() + " = " + s.Value.In(s.module.text)
}

func lacksPlainBody(member *syntax.Member) bool {
	return len(member.Bodies) != 1 || !member.Bodies[0].Parameters.Empty()
}

func (s site) editPath() edit.Path {
	path := make(edit.Path, len(s.steps))
	for i, step := range s.steps {
		path[i] = edit.StepOf(*step, s.module.text)
	}
	return path
}

// move adds to texts the family's modules with the shared overrides moved up, if that can be written.
func (f *family) move(texts map[string]string) bool {
	moved := map[string]string{}
	for _, child := range f.children {
		var removals []edit.Edit
		for _, spelling := range f.shared {
			removals = append(removals, edit.Removal(*child.spelt(spelling).Member))
		}
		text, err := edit.Rewrite(child.text, removals)
		if err != nil {
			return false
		}
		moved[child.path] = text
	}
	text, err := f.fix().Raise(f.parent.text)
	if err != nil {
		return false
	}
	moved[f.parent.path] = text
	maps.Copy(texts, moved)
	return true
}
