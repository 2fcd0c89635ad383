package expand

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fleetgen/internal/kube/manifest"
)

func (r *run) matrix(ctx context.Context, at string, spec object) ([]row, error) {
	children := as[[]manifest.Value](spec["generators"])
	firsts, err := r.child(ctx, entryAt(at, 0), as[object](children[0]))
	if err != nil {
		return nil, err
	}
	seconds, err := r.secondRows(ctx, entryAt(at, 1), as[object](children[1]), firsts)
	if err != nil {
		return nil, err
	}
	var rows []row
	for i, first := range firsts {
		for _, second := range seconds[i] {
			pair := row{origin: first.origin + " with " + second.origin}
			if r.goTemplate {
				pair.params, err = overlay(second.params, first.params)
			} else {
				pair.params, err = combine(first.params, second.params)
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", pair.origin, err)
			}
			rows = append(rows, pair)
		}
	}
	return rows, nil
}

// secondRows runs the second child for each first row, and counts the pairs before any is built.
func (r *run) secondRows(ctx context.Context, at string, entry object, firsts []row) ([][]row, error) {
	if selector, _ := json.Marshal(entry["selector"]); strings.Contains(string(selector), "{{") {
		r.warn("%s.selector is compared as it is written: "+
			"Argo CD does not render the post selector of a matrix's own child", at)
	}
	constant := !holdsBrace(entry)
	seconds := make([][]row, len(firsts))
	bySpec := rowsBySpec{}
	limit := max(r.MaxApplications, DefaultMaxApplications)
	pairs, size := 0, 0
	for i, first := range firsts {
		if i > 0 && constant && len(first.params) > 0 && len(firsts[i-1].params) > 0 {
			seconds[i] = seconds[i-1]
		} else {
			rows, err := r.secondFor(ctx, at, entry, first, bySpec)
			if err != nil {
				return nil, fmt.Errorf("%w (for %s)", locate(at, err), first.origin)
			}
			seconds[i] = rows
		}
		pairs += len(seconds[i])
		if err := r.checkCount(pairs); err != nil {
			return nil, err
		}
		for _, second := range seconds[i] {
			size += len(first.params) + len(second.params)
		}
		if size/paramsPerApplication > limit {
			return nil, fmt.Errorf("too many parameters: the limit is %d over all pairs", paramsPerApplication*limit)
		}
	}
	return seconds, nil
}

// rowsBySpec holds a second child's rows by the hash of its rendered spec, so that equal specs run once.
type rowsBySpec map[[sha256.Size]byte][]row

func (r *run) secondFor(ctx context.Context, at string, entry object, first row, bySpec rowsBySpec) ([]row, error) {
	var err error
	rendered := entry
	if len(first.params) > 0 {
		rendered, err = r.interpolate(entry, first.params)
		if err != nil {
			return nil, err
		}
		rendered["selector"] = entry["selector"]
	}
	encoded, err := json.Marshal(rendered)
	if err != nil {
		return nil, err
	}
	key := sha256.Sum256(encoded)
	rows, done := bySpec[key]
	if !done {
		rows, err = r.child(ctx, at, rendered)
		bySpec[key] = rows
	}
	return rows, err
}

// combine pairs legacy rows, and turns every value into a string on the way.
func combine(first, second params) (params, error) {
	both := make(params, len(first)+len(second))
	conflicts := map[string]string{}
	for _, side := range []params{first, second} {
		for key, value := range side {
			if _, isString := value.(string); !isString {
				value = printed(value)
			}
			if earlier, shared := both[key]; shared && earlier != value {
				conflicts[key] = fmt.Sprintf("%q and %q", earlier, value)
			}
			both[key] = value
		}
	}
	if len(conflicts) == 0 {
		return both, nil
	}
	key := slices.Min(slices.Collect(maps.Keys(conflicts)))
	return nil, fmt.Errorf("duplicate key `%s` with different values, %s; "+
		"rename one, or give a git generator a `pathParamPrefix`", key, conflicts[key])
}
