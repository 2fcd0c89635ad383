package factor

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fleetgen/internal/fleet/tree"
)

// A pattern is text in which these bytes, which UTF-8 never uses, stand for a leaf's names.
// The app's name is not one: no two instances differ in it, so nothing shows which text would follow it.
const (
	envMark     = "\xfe"
	clusterMark = "\xff"
)

// namespaceMark is the key of the Namespace that `finish.namespace` names. It is in no other pattern.
const namespaceMark = "\xfd"

// maxMentions bounds the mentions in one text of which every combination is tried.
const maxMentions = 5

func expand(pattern string, leaf tree.ID) string {
	if utf8.ValidString(pattern) {
		return pattern
	}
	return strings.ReplaceAll(strings.ReplaceAll(pattern, envMark, leaf.Env), clusterMark, leaf.Cluster)
}

// sample is a text as one leaf has it.
type sample struct {
	leaf tree.ID
	text string
}

// evidence sums up the samples that a pattern fits.
type evidence struct {
	first                    tree.ID
	count                    int
	envVaries, clusterVaries bool
}

// supports reports whether each name that pattern takes for a variable was seen to vary.
func (e evidence) supports(pattern string) bool {
	return (e.envVaries || !strings.Contains(pattern, envMark)) &&
		(e.clusterVaries || !strings.Contains(pattern, clusterMark))
}

// patternsOf returns for each sample the pattern that explains the most samples, or else its text.
// A name is taken for a variable only if the text was seen to change with it.
func patternsOf(samples []sample) []string {
	patterns := make([]string, len(samples))
	candidates := make([][]string, len(samples))
	seen := map[string]evidence{}
	for i, it := range samples {
		candidates[i] = candidatePatterns(it)
		for _, pattern := range candidates[i] {
			e, known := seen[pattern]
			if !known {
				e.first = it.leaf
			}
			e.count++
			e.envVaries = e.envVaries || e.first.Env != it.leaf.Env
			e.clusterVaries = e.clusterVaries || e.first.Cluster != it.leaf.Cluster
			seen[pattern] = e
		}
	}
	for i, it := range samples {
		patterns[i] = it.text
		for _, pattern := range candidates[i] {
			e := seen[pattern]
			if e.count > seen[patterns[i]].count && e.supports(pattern) {
				patterns[i] = pattern
			}
		}
	}
	return patterns
}

// canCollide reports whether two patterns give one text in some leaf. As keys, Pkl would refuse them.
func canCollide(patterns []string, leaves []tree.ID) bool {
	if !slices.ContainsFunc(patterns, func(pattern string) bool { return !utf8.ValidString(pattern) }) {
		return false
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(patterns)))
	return slices.ContainsFunc(leaves, func(leaf tree.ID) bool {
		texts := map[string]bool{}
		for _, pattern := range distinct {
			texts[expand(pattern, leaf)] = true
		}
		return len(texts) < len(distinct)
	})
}

// candidatePatterns returns the distinct patterns that give a sample's text, which comes first.
func candidatePatterns(it sample) []string {
	found := []string{it.text}
	for _, variable := range [][2]string{{it.leaf.Env, envMark}, {it.leaf.Cluster, clusterMark}} {
		name, mark := variable[0], variable[1]
		for _, pattern := range found {
			at := mentions(pattern, name)
			if len(at) > maxMentions {
				found = append(found, marked(pattern, at, name, mark))
				continue
			}
			for subset := 1; subset < 1<<len(at); subset++ {
				var chosen []int
				for bit, offset := range at {
					if subset>>bit&1 == 1 {
						chosen = append(chosen, offset)
					}
				}
				found = append(found, marked(pattern, chosen, name, mark))
			}
		}
	}
	return found
}

// mentions returns the offsets at which name stands as a word of its own.
func mentions(text, name string) (offsets []int) {
	inWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for from := 0; name != ""; {
		i := strings.Index(text[from:], name)
		if i < 0 {
			break
		}
		start := from + i
		end := start + len(name)
		from = start + 1
		if !inWord(utf8.DecodeLastRuneInString(text[:start])) && !inWord(utf8.DecodeRuneInString(text[end:])) {
			offsets = append(offsets, start)
			from = end
		}
	}
	return offsets
}

func marked(text string, offsets []int, name, mark string) string {
	var pattern strings.Builder
	from := 0
	for _, offset := range offsets {
		pattern.WriteString(text[from:offset] + mark)
		from = offset + len(name)
	}
	return pattern.String() + text[from:]
}
