package fieldpath

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/manifest"
)

const maxCandidates = 5

// Message says why the path ended here, and what is nearest. It may quote values,
// so take the miss from an object whose secrets are masked.
func (m Miss) Message() string { return Explain([]Miss{m}) }

// Explain is [Miss.Message] for the misses of one path in many objects or branches.
// It speaks of those that got furthest, and pools their candidates.
func Explain(misses []Miss) string {
	if len(misses) == 0 {
		return ""
	}
	furthest := slices.MaxFunc(misses, func(a, b Miss) int { return cmp.Compare(len(a.Path), len(b.Path)) })
	var candidates []string
	for _, miss := range misses {
		if len(miss.Path) == len(furthest.Path) {
			candidates = append(candidates, miss.candidates()...)
		}
	}
	slices.Sort(candidates)
	parent := cmp.Or(furthest.Path.String(), "the object")
	typed := Path{furthest.Step}.String()
	message := fmt.Sprintf("%s is %s, so it has no %s", parent, describe(furthest.Value), typed)
	switch value := furthest.Value.(type) {
	case map[string]manifest.Value:
		if furthest.Step.Kind == Key && len(candidates) > 0 {
			message = fmt.Sprintf("%s has no field %s", parent, typed)
		}
	case []manifest.Value:
		if furthest.Step.Kind != Key && len(value) > 0 {
			message = fmt.Sprintf("%s has no entry %s", parent, typed)
		}
	}
	if len(candidates) == 0 {
		return message
	}
	nearest := problem.Nearest(typed, slices.Compact(candidates), maxCandidates)
	return message + "; nearest: " + strings.Join(nearest, ", ")
}

// candidates are the steps that would have led on.
func (m Miss) candidates() (steps []string) {
	switch value := m.Value.(type) {
	case map[string]manifest.Value:
		for key := range value {
			steps = append(steps, Path{{Key: key}}.String())
		}
	case []manifest.Value:
		for i, entry := range value {
			steps = append(steps, m.candidateFor(i, entry).String())
		}
	}
	return steps
}

func (m Miss) candidateFor(index int, entry manifest.Value) Path {
	if m.Step.Kind == Key {
		if fields, _ := entry.(map[string]manifest.Value); fields[m.Step.Key] != nil {
			return Path{{Kind: Every}, m.Step}
		}
	}
	var conditions []Condition
	for _, condition := range m.Step.Match {
		if text, present := FieldText(entry, condition.Key); present {
			conditions = append(conditions, Condition{Key: condition.Key, Value: text})
		}
	}
	if name, named := FieldText(entry, "name"); named && conditions == nil && m.Step.Kind != Index {
		conditions = []Condition{{Key: "name", Value: name}}
	}
	if conditions == nil {
		return Path{{Kind: Index, Index: index}}
	}
	return Path{{Kind: Match, Match: conditions}}
}

func describe(value manifest.Value) string {
	switch value := value.(type) {
	case map[string]manifest.Value:
		if len(value) == 0 {
			return "an empty map"
		}
		return "a map"
	case []manifest.Value:
		if len(value) == 0 {
			return "an empty list"
		}
		return "a list"
	case string:
		return "a string"
	case json.Number:
		return "a number"
	case bool:
		return "a boolean"
	}
	return "null"
}
