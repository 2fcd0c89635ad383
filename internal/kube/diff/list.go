package diff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

func (p place) compareLists(before, after []manifest.Value) (fields []Field) {
	if !slices.ContainsFunc(before, isComposite) && !slices.ContainsFunc(after, isComposite) {
		field := p.changed(before, after)
		if p.schema.IsSet() && !field.Masked && sameMembers(before, after) {
			field.Action = Reordered
		}
		return []Field{field}
	}
	keyed, hasKeys := p.matchByKey(before, after)
	pairs := keyed.pairs
	if !hasKeys {
		pairs = align(before, after)
	}
	stepTo := func(at pair) fieldpath.Step {
		switch {
		case hasKeys && at.new >= 0:
			return fieldpath.Step{Kind: fieldpath.Match, Match: keyed.after[at.new]}
		case hasKeys:
			return fieldpath.Step{Kind: fieldpath.Match, Match: keyed.before[at.old]}
		case at.new >= 0:
			return fieldpath.Step{Kind: fieldpath.Index, Index: at.new}
		}
		return fieldpath.Step{Kind: fieldpath.Index, Index: at.old}
	}
	var common []pair
	for _, at := range pairs.list() {
		switch entry := p.entry(stepTo(at), at.new); {
		case at.old < 0:
			fields = append(fields, entry.added(after[at.new]))
		case at.new < 0:
			fields = append(fields, entry.removed(before[at.old]))
		default:
			common = append(common, at)
			fields = append(fields, entry.compare(before[at.old], after[at.new])...)
		}
	}
	byOldIndex := func(a, b pair) int { return cmp.Compare(a.old, b.old) }
	if slices.IsSortedFunc(common, byOldIndex) {
		return fields
	}
	labels := func(order []pair) (labels []manifest.Value) {
		for _, at := range order {
			labels = append(labels, label(stepTo(pair{at.old, -1})))
		}
		return labels
	}
	oldOrder := slices.SortedFunc(slices.Values(common), byOldIndex)
	return append(fields, Field{Path: p.path, Action: Reordered, Old: labels(oldOrder), New: labels(common)})
}

// label names an entry by its key's values, or else by its old index.
func label(step fieldpath.Step) string {
	if step.Kind == fieldpath.Index {
		return "[" + strconv.Itoa(step.Index) + "]"
	}
	values := make([]string, len(step.Match))
	for i, condition := range step.Match {
		values[i] = condition.Value
	}
	return strings.Join(values, "/")
}

func isComposite(value manifest.Value) bool {
	switch value.(type) {
	case map[string]manifest.Value, []manifest.Value:
		return true
	}
	return false
}

func sameMembers(before, after []manifest.Value) bool {
	return !slices.ContainsFunc(align(before, after).list(), func(at pair) bool {
		return !at.common() || !manifest.Equal(before[at.old], after[at.new])
	})
}
