package between

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/review/digest"
)

// name is a leaf's app, env or cluster, and what stands for it: a placeholder, or itself if both leaves have it.
type name struct{ own, neutral string }

// names has the longest first, since a cluster named prod-eu must go before the env named prod.
type names []name

func namesOf(firstID, secondID tree.ID) (first, second names, legend []string) {
	a := []string{firstID.App, firstID.Env, firstID.Cluster}
	b := []string{secondID.App, secondID.Env, secondID.Cluster}
	// Where a leaf has one name at two levels, no text tells which is meant, so they share a placeholder.
	alike := func(i, j int) bool { return a[i] == a[j] || b[i] == b[j] }
	for level := range a {
		neutral := a[level]
		for other := range a {
			if alike(level, other) && a[other] != b[other] {
				neutral = "{" + tree.LevelName(other) + "}"
				break
			}
		}
		first = append(first, name{a[level], neutral})
		second = append(second, name{b[level], neutral})
		if a[level] != b[level] {
			legend = append(legend, fmt.Sprintf("%s is %s → %s", neutral, a[level], b[level]))
		}
	}
	longestFirst := func(x, y name) int { return cmp.Compare(len(y.own), len(x.own)) }
	slices.SortStableFunc(first, longestFirst)
	slices.SortStableFunc(second, longestFirst)
	return first, second, legend
}

// neutral puts placeholders for the leaf's own names.
func (n names) neutral(text string) string {
	// Marks hold the places meanwhile, so that no name is found within a longer one that stays.
	const firstMark = '\uFDD0' // Unicode keeps these out of texts
	for i, name := range n {
		text = digest.ReplaceWord(text, name.own, string(firstMark+rune(i)))
	}
	for i, name := range n {
		text = strings.ReplaceAll(text, string(firstMark+rune(i)), name.neutral)
	}
	return text
}

// spell puts the leaf's own names back.
func (n names) spell(text string) string {
	for _, name := range n {
		text = strings.ReplaceAll(text, name.neutral, name.own)
	}
	return text
}
