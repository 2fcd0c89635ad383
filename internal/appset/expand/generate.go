package expand

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fleetgen/internal/kube/manifest"
)

// These bound time and memory, as multiples of the limit on Applications.
const (
	rowsPerApplication   = 20 // rows of all generators, selected or not
	paramsPerApplication = 50
)

// generate runs one generator of an entry, and keeps the rows that the post selector accepts.
func (r *run) generate(
	ctx context.Context, entryAt, kind string, spec object, postSelector manifest.Value,
) ([]row, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	selector, err := parseSelector(as[object](postSelector))
	if err != nil {
		return nil, fmt.Errorf("%s.selector: %w", entryAt, err)
	}
	var rows []row
	at := entryAt + "." + kind
	switch kind {
	case "list":
		rows, err = r.list(at, spec)
	case "clusters":
		rows, err = r.clusters(at, spec)
	case "git":
		rows, err = r.git(ctx, at, spec)
	case "matrix":
		rows, err = r.matrix(ctx, at, spec)
	case "merge":
		rows, err = r.merge(ctx, at, spec)
	}
	if err == nil {
		err = r.checkCount(len(rows))
	}
	if err != nil {
		return nil, locate(at, err)
	}
	r.rowsMade += len(rows)
	if r.rowsMade/rowsPerApplication > r.MaxApplications {
		limit := rowsPerApplication * r.MaxApplications
		return nil, locate(at, fmt.Errorf("the set's generators go through more rows than the limit of %d", limit))
	}
	if len(selector) > 0 {
		rows = slices.DeleteFunc(rows, func(one row) bool { return !selector.matches(flatten(one.params)) })
	}
	r.gaveRows[at] = r.gaveRows[at] || len(rows) > 0
	return rows, nil
}

// child runs the one generator of an entry in a matrix or merge.
func (r *run) child(ctx context.Context, at string, entry object) ([]row, error) {
	kind := generatorsIn(entry)[0]
	return r.generate(ctx, at, kind, as[object](entry[kind]), entry["selector"])
}

func (r *run) checkCount(count int) error {
	if count > r.MaxApplications {
		return fmt.Errorf("too many Applications: at least %d, and the limit is %d; "+
			"if that is meant, raise --max-applications", count, r.MaxApplications)
	}
	return nil
}

// warnOfEmptyGenerators names the innermost ones, since they are the cause.
func (r *run) warnOfEmptyGenerators() {
	empty := slices.DeleteFunc(slices.Sorted(maps.Keys(r.gaveRows)), func(at string) bool { return r.gaveRows[at] })
	for i, at := range empty {
		if i+1 == len(empty) || !strings.HasPrefix(empty[i+1], at+".") {
			r.warn("%s gives no parameters: nothing is listed, matched or selected", at)
		}
	}
}

// locatedError already names its generator in full.
type locatedError struct{ error }

func (e locatedError) Unwrap() error { return e.error }

func locate(at string, err error) error {
	if _, located := errors.AsType[locatedError](err); located {
		return err
	}
	return locatedError{fmt.Errorf("%s: %w", at, err)}
}

// addValues renders a generator's `values` against a new row. They do not see each other.
func (r *run) addValues(spec object, to row) error {
	templates := map[string]string{}
	for key, value := range as[object](spec["values"]) {
		if text, present := value.(string); present {
			templates[key] = text
		}
	}
	values, err := r.engine.Values(templates, to.params)
	if err != nil {
		return fmt.Errorf("%s: %w", to.origin, err)
	}
	if !r.goTemplate {
		for key, value := range values {
			to.params["values."+key] = value
		}
	} else if len(values) > 0 {
		to.params["values"] = values
	}
	return nil
}
