package benchmark

import (
	"fmt"
	"slices"
	"strings"
)

// GroupNames lists the names that stand for several cases.
func GroupNames() []string { return []string{"headline", "rest", "x10"} }

// CaseNames lists every case.
func CaseNames() []string { return namesOf(cases(Size{1, 1, 1})) }

func namesOf(cases []benchCase) (names []string) {
	for _, c := range cases {
		names = append(names, c.name)
	}
	return names
}

func groups() map[string][]string {
	headline := []string{
		"eval", "cue", "unchanged", "edited", "watch", "watch-first", "lint-edited",
		"example", "helm", "everything", "everything-unchanged",
	}
	rest := slices.DeleteFunc(namesOf(plainCases(Size{1, 1, 1})), func(name string) bool {
		return slices.Contains(headline, name)
	})
	return map[string][]string{
		"headline": headline,
		"rest":     append(rest, "eval", "unchanged"), // which its ratios need
		"x10":      namesOf(scaledCases(Size{1, 1, 1})),
	}
}

// choose gives the cases that the names stand for. A scaled case brings its plain one, to be compared with.
func choose(names []string) (chosen []string, err error) {
	if len(names) == 0 {
		return CaseNames(), nil
	}
	for _, name := range names {
		members, isGroup := groups()[name]
		if !isGroup {
			members = []string{name}
		}
		for _, member := range members {
			if !slices.Contains(CaseNames(), member) {
				return nil, fmt.Errorf("no case is called %q; there are %s, and the groups %s",
					member, strings.Join(CaseNames(), ", "), strings.Join(GroupNames(), ", "))
			}
			chosen = append(chosen, member, strings.TrimSuffix(member, scaledSuffix))
		}
	}
	return chosen, nil
}
