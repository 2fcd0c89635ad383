package digest

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
)

// What a row says in place of a value. No value reads like these, as strings are quoted.
const (
	Absent    = "(absent)"
	Text      = "(text)"
	Structure = "(YAML)"
	Order     = "reordered " // before the old order
	secret    = "(secret)"
)

const (
	maxInlineWidth = 60 // a wider map or list is written as YAML
	keptInCommon   = 60 // characters either side of where two long strings differ
)

// describe words a field's two sides.
func describe(f diff.Field) (before, after string, lines []string) {
	switch {
	case f.Masked && f.Action == diff.Added:
		return Absent, secret, nil
	case f.Masked && f.Action == diff.Removed:
		return secret, Absent, nil
	case f.Masked:
		return secret, "(another secret)", nil
	case f.Action == diff.Reordered:
		return Order + inline(f.Old), inline(f.New), nil
	}
	oldText, wasString := f.Old.(string)
	newText, isString := f.New.(string)
	if f.Action == diff.Changed && wasString && isString {
		if multiline(oldText) || multiline(newText) {
			return Text, Text, lineDiff(oldText, newText)
		}
		before, after = abridge([]rune(oldText), []rune(newText))
		return before, after, nil
	}
	if isLongList(f.Old, f.New) {
		return Structure, Structure, lineDiff(asYAML(f.Old), asYAML(f.New))
	}
	before, after = Absent, Absent
	var removed, added []string
	if f.Action != diff.Added {
		before, removed = side(f.Old, "-")
	}
	if f.Action != diff.Removed {
		after, added = side(f.New, "+")
	}
	return before, after, append(removed, added...)
}

// isLongList reports whether both sides are lists with entries, and one is too wide for a line.
func isLongList(before, after manifest.Value) bool {
	return len(manifest.ListAt(before)) > 0 && len(manifest.ListAt(after)) > 0 &&
		max(len(inline(before)), len(inline(after))) > maxInlineWidth
}

func multiline(text string) bool { return strings.Contains(strings.TrimSuffix(text, "\n"), "\n") }

func side(value manifest.Value, sign string) (string, []string) {
	short := inline(value)
	switch value := value.(type) {
	case string:
		if multiline(value) {
			return Text, Lines(value, sign)
		}
	case map[string]manifest.Value, []manifest.Value:
		if len(short) > maxInlineWidth {
			return Structure, Lines(value, sign)
		}
	}
	return short, nil
}

// abridge quotes two strings, and counts instead of shows the far ends of what they share.
func abridge(before, after []rune) (string, string) {
	shortest := min(len(before), len(after))
	head, tail := 0, 0
	for head < shortest && before[head] == after[head] {
		head++
	}
	for head+tail < shortest && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	cut := func(shared int) (int, string) {
		if shared <= 2*keptInCommon {
			return 0, ""
		}
		return shared - keptInCommon, "(" + number(shared-keptInCommon) + " equal characters)"
	}
	head, opening := cut(head)
	tail, closing := cut(tail)
	quote := func(text []rune) string {
		return strings.TrimSpace(opening + " " + strconv.Quote(string(text[head:len(text)-tail])) + " " + closing)
	}
	return quote(before), quote(after)
}

func inline(value manifest.Value) string {
	var parts []string
	switch value := value.(type) {
	case nil:
		return "null"
	case string:
		return strconv.Quote(value)
	case []manifest.Value:
		for _, entry := range value {
			parts = append(parts, inline(entry))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]manifest.Value:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, strconv.Quote(key)+": "+inline(value[key]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return fmt.Sprint(value)
}

// Lines writes a text as it is and any other value as YAML, with sign before each line.
// The YAML is for people: unlike [manifest.AppendYAML], it indents lists below their key.
func Lines(value manifest.Value, sign string) []string {
	text, isText := value.(string)
	if !isText {
		text = asYAML(value)
	}
	var lines []string
	for line := range strings.Lines(text) {
		lines = appendLine(lines, sign, line)
	}
	return lines
}

func asYAML(value manifest.Value) string {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if encoder.Encode(forYAML(value)) != nil || encoder.Close() != nil {
		return inline(value) + "\n"
	}
	return out.String()
}

// forYAML keeps numbers from being quoted or rounded.
func forYAML(value manifest.Value) manifest.Value {
	switch value := value.(type) {
	case json.Number:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: value.String()}
	case []manifest.Value:
		list := make([]manifest.Value, len(value))
		for i, entry := range value {
			list[i] = forYAML(entry)
		}
		return list
	case map[string]manifest.Value:
		fields := make(map[string]manifest.Value, len(value))
		for key, entry := range value {
			fields[key] = forYAML(entry)
		}
		return fields
	}
	return value
}
