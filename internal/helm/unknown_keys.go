package helm

import (
	"fmt"
	"maps"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// unknownKeys warns of values that nothing reads. In doubt, it is silent.
func (r *Release) unknownKeys() (warnings problem.List) {
	// A value can be a template that reads other values.
	templated := &key{}
	for _, text := range r.inputs.values {
		for _, path := range pathsIn(string(text)) {
			templated.child(path...).freeForm = true
		}
	}
	var visit func(path []string, value manifest.Value)
	visit = func(path []string, value manifest.Value) {
		fields, _ := value.(map[string]manifest.Value)
		for _, name := range manifest.Keys(fields) {
			child := append(slices.Clone(path), name)
			known, siblings := r.inputs.chart.usage().mayRead(child)
			if known || templated.reaches(child) {
				visit(child, fields[name])
			} else {
				warnings = append(warnings, unknownKey(r.Chart, child, siblings))
			}
		}
	}
	for _, text := range r.inputs.values {
		visit(nil, mapIn(text))
	}
	return warnings
}

func unknownKey(chart string, path, siblings []string) problem.Problem {
	spell := func(last string) (spelt fieldpath.Path) {
		for _, name := range append(slices.Clone(path[:len(path)-1]), last) {
			spelt = append(spelt, fieldpath.Step{Key: name})
		}
		return spelt
	}
	name := path[len(path)-1]
	warning := problem.In("", "%s does not know the values key `%s`", chart, spell(name))
	siblings = slices.DeleteFunc(siblings, func(sibling string) bool { return sibling == "" })
	if meant, isTypo := problem.Typo(name, siblings); isTypo {
		warning.Message += fmt.Sprintf("; did you mean `%s`?", spell(meant))
	} else if nearest := problem.Nearest(name, siblings, 1); len(nearest) > 0 {
		warning.Message += fmt.Sprintf("; the nearest is `%s`", spell(nearest[0]))
	}
	return warning
}

// reaches reports whether the path is mentioned, or lies within a free-form key.
func (k *key) reaches(path []string) bool {
	for _, name := range path {
		if k.freeForm {
			return true
		}
		k = k.children[name]
		if k == nil {
			return false
		}
	}
	return true
}

// mayRead reports whether the chart may read a key, and if not, which keys it has there.
func (u *valuesUsage) mayRead(path []string) (known bool, siblings []string) {
	if u.root.reaches(path) {
		return true, nil
	}
	if subchart := u.subcharts[path[0]]; subchart != nil {
		if len(path) == 1 {
			return true, nil
		}
		return subchart.mayRead(path[1:])
	}
	at := u.root
	passedOn := false
	for _, name := range path {
		passedOn = passedOn || at.passedOn
		if at != u.root && at.passedOn && !u.readsByName(at) {
			return true, nil
		}
		if at.children[name] == nil {
			siblings = slices.Collect(maps.Keys(at.children))
			if at == u.root {
				siblings = slices.AppendSeq(siblings, maps.Keys(u.subcharts))
			}
			return !at.listed || passedOn && u.words[name], siblings
		}
		at = at.children[name]
	}
	return true, nil
}

// readsByName reports whether templates name each of a key's children, as `with .Values.image` followed by
// .repository and .tag does. Otherwise the key is taken for a map that is copied out whole.
func (u *valuesUsage) readsByName(parent *key) bool {
	for name := range parent.children {
		if !u.words[name] {
			return false
		}
	}
	return len(parent.children) > 1
}
