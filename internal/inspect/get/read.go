package get

import (
	"context"
	"runtime"
	"slices"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/fleet/objectref"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
)

// reading is what one object says.
type reading struct {
	objectref.Match
	fields []string // those with a value, then those that an entry lacks
	values map[string]value
	misses []fieldpath.Miss // only if there are no values
}

type value struct {
	actual, shown manifest.Value
	masked        bool
}

func (q Question) readAll(ctx context.Context, matches []objectref.Match) ([]reading, error) {
	readings := make([]reading, len(matches))
	err := parallel.Each(ctx, len(matches), runtime.GOMAXPROCS(0), func(i int) (err error) {
		readings[i], err = q.read(matches[i])
		return err
	})
	return readings, err
}

func (q Question) read(match objectref.Match) (reading, error) {
	object, err := match.Object()
	if err != nil {
		return reading{}, err
	}
	// Paths are followed in the masked copy, so that no label, candidate or condition can tell a secret.
	root, hasSecrets := manifest.Value(object.Fields), false
	if !q.ShowSecrets {
		root, hasSecrets = secret.Mask(object, nil, root)
	}
	r := reading{Match: match, values: map[string]value{}}
	found, missed := q.Field.Lookup(root)
	for _, at := range found {
		v := value{actual: at.Value, shown: at.Value}
		if hasSecrets {
			if actual, _ := at.Path.Lookup(object.Fields); len(actual) > 0 {
				v.actual = actual[0].Value
			}
			_, v.masked = secret.Mask(object, at.Path, v.actual)
		}
		field := q.label(root, at.Path).String()
		r.fields = append(r.fields, field)
		r.values[field] = v
	}
	for _, miss := range missed {
		rest := q.Field[len(miss.Path):]
		if !slices.ContainsFunc(rest, func(step fieldpath.Step) bool { return step.Kind == fieldpath.Every }) {
			r.fields = append(r.fields, slices.Concat(q.label(root, miss.Path), rest).String())
		}
	}
	if len(found) == 0 {
		r.misses = missed
	}
	return r, nil
}

// label names the entries that [*] picked, so that they line up between leaves that order them differently.
func (q Question) label(root manifest.Value, path fieldpath.Path) fieldpath.Path {
	named := slices.Clone(path)
	for i, step := range path {
		if i > 0 && step.Kind == fieldpath.Index && q.Field[i].Kind != fieldpath.Index {
			parents, _ := path[:i].Lookup(root)
			list, _ := parents[0].Value.([]manifest.Value)
			named[i] = diff.EntryStep(path[i-1].Key, list, step.Index)
		}
	}
	return named
}
