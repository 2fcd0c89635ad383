package expand

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fleetgen/internal/kube/manifest"
)

func (r *run) merge(ctx context.Context, at string, spec object) (merged []row, err error) {
	keys := stringsOf(spec["mergeKeys"])
	var base map[string]int
	for i, entry := range as[[]manifest.Value](spec["generators"]) {
		childAt := entryAt(at, i)
		rows, err := r.child(ctx, childAt, as[object](entry))
		if err != nil {
			return nil, err
		}
		positions, err := byMergeKeys(rows, keys)
		absent := absentKeys(rows, keys, r.goTemplate)
		if err != nil {
			if absent != "" {
				err = fmt.Errorf("%w; %s", err, absent)
			}
			return nil, locate(childAt, err)
		}
		if absent != "" {
			r.warn("%s: %s", childAt, absent)
		}
		if i == 0 {
			merged, base = rows, positions
			continue
		}
		for _, identity := range slices.Sorted(maps.Keys(positions)) {
			if position, matched := base[identity]; matched {
				if err := r.override(&merged[position], rows[positions[identity]]); err != nil {
					return nil, locate(childAt, err)
				}
			}
		}
	}
	return merged, nil
}

func (r *run) override(base *row, top row) (err error) {
	if !r.goTemplate {
		base.params = maps.Clone(base.params)
		maps.Copy(base.params, top.params)
	} else if base.params, err = overlay(base.params, top.params); err != nil {
		return fmt.Errorf("%s over %s: %w", top.origin, base.origin, err)
	}
	return nil
}

// byMergeKeys finds each row's position by the JSON of its keys.
func byMergeKeys(rows []row, keys []string) (map[string]int, error) {
	positions := make(map[string]int, len(rows))
	for i, one := range rows {
		values := make(params, len(keys))
		for _, key := range keys {
			values[key] = one.params[key]
		}
		identity, err := json.Marshal(values)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", one.origin, err)
		}
		if earlier, repeated := positions[string(identity)]; repeated {
			return nil, fmt.Errorf("duplicate key %s in %s and %s: mergeKeys must be unique within a generator",
				identity, rows[earlier].origin, one.origin)
		}
		positions[string(identity)] = i
	}
	return positions, nil
}

// absentKeys explains the first merge key that no row has, if there is one.
func absentKeys(rows []row, keys []string, goTemplate bool) string {
	for _, key := range keys {
		if len(rows) == 0 || slices.ContainsFunc(rows, func(one row) bool { return one.params[key] != nil }) {
			continue
		}
		if goTemplate && strings.Contains(key, ".") {
			return fmt.Sprintf("the merge key `%s` counts as null, "+
				"since dotted keys do not reach into maps with `goTemplate: true`", key)
		}
		return fmt.Sprintf("the merge key `%s` counts as null, since no element has it", key)
	}
	return ""
}
