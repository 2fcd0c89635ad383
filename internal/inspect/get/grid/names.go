package grid

import (
	"strings"
	"unicode"

	"fleetgen/internal/fleet/tree"
)

// scopedName is only ever compared with the names of its scope.
type scopedName struct{ scope, name string }

// Use is a name as one leaf has it.
type Use struct {
	Scope, Name string
	Leaf        tree.ID
}

func (u Use) scoped() scopedName { return scopedName{u.Scope, u.Name} }

// GeneralNames gives one name, such as chat-{env}, to those that differ only by following their leaf.
// A name follows its leaf if it does so wherever it occurs, and another name follows in the same way.
func GeneralNames(uses []Use) []string {
	patterns := map[scopedName]string{}
	for _, u := range uses {
		pattern := patternOf(u.Name, u.Leaf)
		if earlier, seen := patterns[u.scoped()]; seen && earlier != pattern {
			pattern = u.Name
		}
		patterns[u.scoped()] = pattern
	}
	followers := map[scopedName]int{}
	for name, pattern := range patterns {
		followers[scopedName{name.scope, pattern}]++
	}
	names := make([]string, len(uses))
	for i, u := range uses {
		general := scopedName{u.Scope, patterns[u.scoped()]}
		names[i] = u.Name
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
