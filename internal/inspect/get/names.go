package get

import (
	"strings"
	"unicode"

	"fleetgen/internal/fleet/tree"
)

// scopedName is only ever compared with the names of its scope.
type scopedName struct{ scope, name string }

// use is a name as one leaf has it.
type use struct {
	scopedName
	leaf tree.ID
}

// generalNames gives one name, such as chat-{env}, to those that differ only by following their leaf.
// A name follows its leaf if it does so wherever it occurs, and another name follows in the same way.
func generalNames(uses []use) []string {
	patterns := map[scopedName]string{}
	for _, u := range uses {
		pattern := patternOf(u.name, u.leaf)
		if earlier, seen := patterns[u.scopedName]; seen && earlier != pattern {
			pattern = u.name
		}
		patterns[u.scopedName] = pattern
	}
	followers := map[scopedName]int{}
	for name, pattern := range patterns {
		followers[scopedName{name.scope, pattern}]++
	}
	names := make([]string, len(uses))
	for i, u := range uses {
		general := scopedName{u.scope, patterns[u.scopedName]}
		names[i] = u.name
		if _, taken := patterns[general]; !taken && followers[general] > 1 {
			names[i] = general.name
		}
	}
	return names
}

// patternOf replaces the whole words of a name that are its leaf's cluster or env.
func patternOf(name string, leaf tree.ID) string {
	if strings.Contains(name, "{") {
		return name
	}
	boundary := func(i int) bool {
		return i < 0 || i >= len(name) || !unicode.IsLetter(rune(name[i])) && !unicode.IsDigit(rune(name[i]))
	}
	wordAt := func(i int, word string) bool {
		return strings.HasPrefix(name[i:], word) && boundary(i-1) && boundary(i+len(word))
	}
	var pattern strings.Builder
	for i := 0; i < len(name); {
		switch {
		case wordAt(i, leaf.Cluster):
			pattern.WriteString("{cluster}")
			i += len(leaf.Cluster)
		case wordAt(i, leaf.Env):
			pattern.WriteString("{env}")
			i += len(leaf.Env)
		default:
			pattern.WriteByte(name[i])
			i++
		}
	}
	return pattern.String()
}
