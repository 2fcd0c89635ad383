package differential

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"fleetgen/internal/kube/manifest"
)

var oddTexts = []string{
	" ", "x", "Upper", "two words", "under_score", "dotted.name", "-dash", "dash-", "a--b", "9lives", "a/b", "a/b/c",
	"/", "/rooted", "//", ".", "..", "../up", "a/../b", "*", "*.example.com", "a:b", "a=b", "a,b", "é", "%", "$(X)",
	"0", "1", "-1", "1.5", "80", "70000", "0%", "50%", "101%", "1m", "1Ki", "1Ti", "None", "true",
	"0.0.0.0", "192.0.2.1", "192.0.2.0/24", "2001:db8::1", "example.com/x", "kubernetes.io/x",
	strings.Repeat("a", 16), strings.Repeat("a", 53), strings.Repeat("a", 63), strings.Repeat("a", 64),
	strings.Repeat("a", 253), strings.Repeat("a", 254),
}

var oddNumbers = []json.Number{
	"-2147483648", "-100", "-1", "0", "1", "2", "100", "101", "512", "1000", "65535", "65536", "100000", "2147483647",
	"2147483648",
}

var oneOfEachType = []manifest.Value{
	"text", json.Number("7"), json.Number("1.5"), true, nil, []manifest.Value{"text"},
	map[string]manifest.Value{"key": "text"},
}

type mutator struct {
	random *rand.Rand
	// byName holds the values of all seeds, by [nameOf].
	byName map[string][]manifest.Value
}

func pick[T any](m mutator, options []T) T { return options[m.random.IntN(len(options))] }

// mutate returns what takes the place of a value, and words for the change.
func (m mutator) mutate(s site) (manifest.Value, string) {
	donor := pick(m, m.byName[nameOf(s.path)])
	switch m.random.IntN(12) {
	case 0, 1:
		return removal{}, "removed"
	case 2:
		return setTo(emptied(s.value))
	case 3:
		return setTo(pick(m, oneOfEachType))
	case 4:
		return setTo(donor)
	}
	switch value := s.value.(type) {
	case string:
		return setTo(m.text(value))
	case json.Number:
		return setTo(m.number(value))
	case bool:
		return setTo(!value)
	case []manifest.Value:
		if m.random.IntN(3) == 0 {
			value = manifest.ListAt(donor)
		}
		if len(value) > 0 {
			entry := pick(m, value)
			return append(slices.Clone(manifest.ListAt(s.value)), entry), "appended " + brief(entry)
		}
	case map[string]manifest.Value:
		return m.fields(value, m.byName[nameOf(s.path)])
	}
	return setTo(donor)
}

func setTo(value manifest.Value) (manifest.Value, string) { return value, "set to " + brief(value) }

func brief(value manifest.Value) string { return fmt.Sprintf("%.100s", asJSON(value)) }

func emptied(value manifest.Value) manifest.Value {
	switch value.(type) {
	case string:
		return ""
	case json.Number:
		return json.Number("0")
	case []manifest.Value:
		return []manifest.Value{}
	case map[string]manifest.Value:
		return map[string]manifest.Value{}
	}
	return nil
}

func (m mutator) text(text string) string {
	if m.random.IntN(4) > 0 {
		return pick(m, oddTexts)
	}
	return pick(m, []string{
		strings.ToUpper(text), strings.ToLower(text), text + text, text + " ", text + ".", text + "/..", "-" + text,
		text[:len(text)/2],
	})
}

func (m mutator) number(number json.Number) json.Number {
	whole, err := number.Int64()
	if err != nil || m.random.IntN(4) > 0 {
		return pick(m, oddNumbers)
	}
	return json.Number(strconv.FormatInt(pick(m, []int64{whole - 1, whole + 1, -whole, whole * 10}), 10))
}

// fields grafts on a field that a namesake has, or else changes a key.
func (m mutator) fields(fields map[string]manifest.Value, namesakes []manifest.Value) (manifest.Value, string) {
	changed := maps.Clone(fields)
	const tries = 5
	for range tries {
		donor := manifest.MapAt(pick(m, namesakes))
		keys := slices.DeleteFunc(manifest.Keys(donor), func(key string) bool { return fields[key] != nil })
		if len(keys) > 0 {
			key := pick(m, keys)
			changed[key] = donor[key]
			return changed, "grafted " + key + ": " + brief(donor[key])
		}
	}
	if len(fields) == 0 {
		return removal{}, "removed"
	}
	key := pick(m, manifest.Keys(fields))
	renamed := m.text(key)
	delete(changed, key)
	changed[renamed] = fields[key]
	return changed, "renamed " + key + " to " + brief(renamed)
}
