package problem

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns at most limit candidates, the most similar to typed first.
func Nearest(typed string, candidates []string, limit int) []string {
	distances := make(map[string]int, len(candidates))
	for _, candidate := range candidates {
		distances[candidate] = distance(typed, candidate)
	}
	ranked := slices.SortedFunc(slices.Values(candidates), func(a, b string) int {
		return cmp.Or(cmp.Compare(distances[a], distances[b]), cmp.Compare(a, b))
	})
	ranked = slices.Compact(ranked)
	return ranked[:min(limit, len(ranked))]
}

// Typo returns the candidate of which typed is plausibly a misspelling.
func Typo(typed string, candidates []string) (string, bool) {
	nearest := Nearest(typed, candidates, 1)
	if len(nearest) == 0 || distance(typed, nearest[0]) > min(3, max(1, (len(typed)+2)/3)) {
		return "", false
	}
	return nearest[0], true
}

func distance(a, b string) int {
	a, b = strings.ToLower(a), strings.ToLower(b)
	if swapped(a, b) {
		return 1
	}
	return levenshtein.ComputeDistance(a, b)
}

// swapped finds the commonest slip, two neighbours in the wrong order, which Levenshtein counts twice.
func swapped(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
