package digest

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
)

const (
	maxTerms      = 4
	maxExceptions = 3
)

// Summariser names sets of owners briefly and exactly.
type Summariser struct {
	all      []string
	plural   string
	patterns map[string][]string // of each owner: its name, then the patterns that match it
	sizes    map[string]int      // how many owners a pattern matches
}

// NewSummariser prepares to name subsets of all, which are called plural ("leaves").
// Only names of the form app/env/cluster or set/name are gathered into patterns.
func NewSummariser(all []string, plural string) *Summariser {
	s := &Summariser{all: all, plural: plural, patterns: map[string][]string{}, sizes: map[string]int{}}
	for _, owner := range all {
		s.patterns[owner] = []string{owner}
		if parts, isLeaf := splitLeaf(owner); isLeaf && !strings.Contains(owner, "*") {
			for _, open := range levelSets[1:] {
				pattern := parts
				for level := range pattern {
					if open.has(level) {
						pattern[level] = "*"
					}
				}
				s.patterns[owner] = append(s.patterns[owner], strings.Join(pattern[:], "/"))
			}
		} else if set, _, isMember := splitMember(owner); isMember && !strings.Contains(owner, "*") {
			s.patterns[owner] = append(s.patterns[owner], set+"/*")
		}
		for _, pattern := range s.patterns[owner] {
			s.sizes[pattern]++
		}
	}
	return s
}

// Summarise names owners, as in "chat/prod/* (10 clusters)", "all 1,500 leaves" or
// "chat/*/* except chat/dev/eu-1 (49 leaves)". It never takes in an owner that is not among them.
// What a few terms do not cover is counted.
func (s *Summariser) Summarise(owners []string) string {
	text, _ := s.Describe(owners)
	return text
}

// Describe is Summarise, and also reports whether some owners are only counted.
func (s *Summariser) Describe(owners []string) (text string, cut bool) {
	owners = slices.Compact(slices.Sorted(slices.Values(owners)))
	if len(owners) <= 1 {
		return strings.Join(owners, ""), false
	}
	matched := s.matches(owners)
	others := slices.DeleteFunc(slices.Clone(s.all), func(owner string) bool { return matched[owner] > 0 })
	known := len(owners)+len(others) == len(s.all)
	if known && len(others) == 0 {
		return "all " + number(len(owners)) + " " + s.plural, false
	}

	terms, left := s.cover(owners, maxTerms)
	total := " (" + number(len(owners)) + " " + s.plural + ")"
	if len(terms) == 1 {
		if _, isLeaf := splitLeaf(terms[0]); isLeaf && strings.Count(terms[0], "*") == 1 {
			level := slices.Index(strings.Split(terms[0], "/"), "*")
			total = " (" + number(len(owners)) + " " + levelNames[level] + "s)"
		}
		return terms[0] + total, false
	}
	listed := strings.Join(terms, ", ")
	if left > 0 {
		listed += " and " + number(left) + " more"
	}
	if known {
		scope := "all"
		for _, pattern := range s.patterns[owners[0]] {
			if matched[pattern] == len(owners) && s.sizes[pattern] < len(s.all) {
				scope = pattern
				others = slices.DeleteFunc(others, func(owner string) bool {
					return !slices.Contains(s.patterns[owner], pattern)
				})
				break
			}
		}
		exceptions, uncovered := s.cover(others, maxExceptions)
		except := scope + " except " + strings.Join(exceptions, ", ")
		if uncovered == 0 && (left > 0 || len(exceptions) < len(terms) && len(except) < len(listed)) {
			return except + total, false
		}
	}
	if left == 0 && len(terms) == len(owners) {
		return listed, false
	}
	return listed + total, left > 0
}

func (s *Summariser) patternsOf(owner string) []string {
	if patterns, known := s.patterns[owner]; known {
		return patterns
	}
	return []string{owner}
}

func (s *Summariser) matches(owners []string) map[string]int {
	matched := map[string]int{}
	for _, owner := range owners {
		for _, pattern := range s.patternsOf(owner) {
			matched[pattern]++
		}
	}
	return matched
}

// cover greedily picks patterns that match nothing but owners, and counts the owners left over.
func (s *Summariser) cover(owners []string, limit int) (terms []string, left int) {
	matched := s.matches(owners)
	rest := slices.Clone(owners)
	for len(rest) > 0 && len(terms) < limit {
		gain := s.matches(rest)
		best := rest[0]
		for _, owner := range rest {
			for _, pattern := range s.patternsOf(owner) {
				if matched[pattern] == s.sizes[pattern] && gain[pattern] > gain[best] {
					best = pattern
				}
			}
		}
		terms = append(terms, best)
		rest = slices.DeleteFunc(rest, func(owner string) bool { return slices.Contains(s.patternsOf(owner), best) })
	}
	return terms, len(rest)
}

func number(n int) string { return humanize.Comma(int64(n)) }
