package overrides

import (
	"maps"
	"slices"

	"fleetgen/internal/pkl/syntax"
)

// spelling is an override as it would stand alone in a module. It is empty for any other member,
// and for one that depends on a generator or a body's parameter.
func (s site) spelling() string {
	if !s.overrides() || len(s.steps) != len(s.enclosing)+1 || slices.ContainsFunc(s.enclosing, func(member *syntax.Member) bool {
		return len(member.Bodies) != 1 || !member.Bodies[0].Parameters.Empty()
	}) {
		return ""
	}
	return s.spellFrom(0)
}

// spellFrom children out the first steps of the path.
func (s site) spellFrom(step int) string {
	text := head(s.steps[step], s.module.text)
	if step == len(s.steps)-1 {
		return text + " = " + s.Value.In(s.module.text)
	}
	return text + " { " + s.spellFrom(step+1) + " }"
}

func head(member *syntax.Member, source string) string {
	switch key := member.Key.In(source); member.Kind {
	case syntax.Property:
		return key
	case syntax.Entry:
		return "[" + key + "]"
	case syntax.Predicate:
		return "[[" + key + "]]"
	default:
		return ""
	}
}

// move adds to texts the family's modules with the shared overrides moved up, if that can be written.
func (f *family) move(texts map[string]string) bool {
	parent, edits := f.parent.text, map[*module][]syntax.Edit{}
	for _, text := range f.shared {
		var merged bool
		if parent, merged = merge(parent, f.children[0].spelt(text)); !merged {
			return false
		}
		for _, child := range f.children {
			edits[child] = append(edits[child], syntax.Removal(*child.spelt(text).Member))
		}
	}
	children, err := rewriteAll(edits)
	if err != nil {
		return false
	}
	maps.Copy(texts, children)
	texts[f.parent.path] = parent
	return true
}

// merge writes an override into source as a person would: at the end of the deepest body that is
// already on its path, or over the value that is there.
func merge(source string, s site) (string, bool) {
	members, err := syntax.Parse(source)
	if err != nil {
		return "", false
	}
	end := len(source)
	for i, step := range s.steps {
		at := slices.IndexFunc(members, func(member syntax.Member) bool { return head(&member, source) == head(step, s.module.text) })
		switch {
		case at < 0:
			return source[:end] + "\n" + s.spellFrom(i) + "\n" + source[end:], true
		case step == s.Member && !members[at].Value.Empty():
			return source[:members[at].Value.Start] + s.Value.In(s.module.text) + source[members[at].Value.End:], true
		case members[at].Bodies == nil:
			return "", false
		}
		body := members[at].Bodies[len(members[at].Bodies)-1]
		members, end = body.Members, body.End-1
	}
	return "", false
}
