package fieldpath

import (
	"encoding/json"
	"strconv"
	"strings"

	"fleetgen/internal/kube/manifest"
)

// Found is a value, which may be null, and the path without [*] that leads to it alone.
type Found struct {
	Path  Path
	Value manifest.Value
}

// Miss is where a path ended early: Step picks nothing from Value, which is at Path.
type Miss struct {
	Path  Path
	Value manifest.Value
	Step  Step
}

// Lookup follows the path from root. Each branch ends in found or in missed.
// [*] picks the entries of a list, or the values of a map in the order of their keys.
func (p Path) Lookup(root manifest.Value) (found []Found, missed []Miss) {
	found = []Found{{Value: root}}
	for _, step := range p {
		var next []Found
		for _, at := range found {
			children := step.pick(at)
			if len(children) == 0 {
				missed = append(missed, Miss{Path: at.Path, Value: at.Value, Step: step})
			}
			next = append(next, children...)
		}
		found = next
	}
	return found, missed
}

func (s Step) pick(at Found) (children []Found) {
	add := func(step Step, value manifest.Value) {
		children = append(children, Found{Path: at.Path.Child(step), Value: value})
	}
	switch parent := at.Value.(type) {
	case map[string]manifest.Value:
		if value, present := parent[s.Key]; s.Kind == Key && present {
			add(s, value)
		}
		if s.Kind == Every {
			for _, key := range manifest.Keys(parent) {
				add(Step{Key: key}, parent[key])
			}
		}
	case []manifest.Value:
		for i, entry := range parent {
			if s.Kind == Every || s.Kind == Index && s.Index == i || s.Kind == Match && s.Matches(entry) {
				add(Step{Kind: Index, Index: i}, entry)
			}
		}
		if s.Kind == Match && len(children) == 1 {
			children[0].Path = at.Path.Child(s)
		}
	}
	return children
}

// Matches reports whether a list entry meets all of the step's conditions.
func (s Step) Matches(entry manifest.Value) bool {
	for _, condition := range s.Match {
		if text, present := FieldText(entry, condition.Key); !present || text != condition.Value {
			return false
		}
	}
	return true
}

// FieldText is the scalar field of a list entry as a [Condition] writes it.
// A key with dots that the entry lacks leads into its maps, as helm.releaseName does.
func FieldText(entry manifest.Value, key string) (text string, present bool) {
	fields, _ := entry.(map[string]manifest.Value)
	switch value := fields[key].(type) {
	case string:
		return value, true
	case json.Number:
		return value.String(), true
	case bool:
		return strconv.FormatBool(value), true
	}
	if first, rest, nested := strings.Cut(key, "."); nested {
		return FieldText(fields[first], rest)
	}
	return "", false
}
