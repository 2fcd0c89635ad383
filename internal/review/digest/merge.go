package digest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// levels is a set of the three parts of a leaf's name, one bit each.
type levels uint8

func (l levels) has(level int) bool { return l&(1<<level) != 0 }

// levelSets is every set of levels, the smaller ones first, so that ties go to the more concrete wording.
var levelSets = []levels{0, 1, 2, 4, 3, 5, 6, 7}

var levelNames = [3]string{"app", "env", "cluster"}

func splitLeaf(owner string) (parts [3]string, isLeaf bool) {
	split := strings.Split(owner, "/")
	if len(split) != len(parts) || slices.Contains(split, "") {
		return parts, false
	}
	return [3]string(split), true
}

// splitMember takes apart the other form of owner: set/name, for an Application of an ApplicationSet.
func splitMember(owner string) (set, name string, isMember bool) {
	set, name, _ = strings.Cut(owner, "/")
	return set, name, set != "" && name != "" && !strings.Contains(name, "/")
}

// item is something said of one owner. Its texts may mention the owner's app, env or cluster.
type item struct {
	owner, fixed string
	texts        []string
}

// merged is the items that one wording describes exactly.
type merged struct {
	texts   []string
	members []int
	owners  []string
}

// merge gathers items that are equal but for their owners' names, the largest group first.
// It tries each choice of placeholders, as "chat" may be the leaf's own app or a name that all apps share.
func merge(items []item) []merged {
	type wording struct {
		open levels
		text string
	}
	members := map[wording][]int{}
	var wordings []wording
	keys := make([][8]string, len(items))
	for i, it := range items {
		for _, open := range levelSets {
			texts, ok := it.reworded(open)
			if !ok {
				continue
			}
			key := []byte(it.fixed)
			for _, text := range texts {
				key = append(key, 0)
				key = strconv.AppendInt(key, int64(len(text)), 10)
				key = append(key, ':')
				key = append(key, text...)
			}
			w := wording{open, string(key)}
			if members[w] == nil {
				wordings = append(wordings, w)
			}
			members[w] = append(members[w], i)
			keys[i][open] = w.text
		}
	}
	slices.SortStableFunc(wordings, func(a, b wording) int { return cmp.Compare(len(members[b]), len(members[a])) })

	var all []merged
	taken := make([]bool, len(items))
	for _, w := range wordings {
		var m merged
		for _, i := range members[w] {
			if !taken[i] {
				taken[i] = true
				m.members = append(m.members, i)
				m.owners = append(m.owners, items[i].owner)
			}
		}
		if m.members == nil {
			continue
		}
		// Those left may need fewer placeholders than the wording that found them.
		for _, open := range levelSets {
			key := keys[m.members[0]][open]
			if key != "" && !slices.ContainsFunc(m.members, func(i int) bool { return keys[i][open] != key }) {
				m.texts, _ = items[m.members[0]].reworded(open)
				break
			}
		}
		m.owners = slices.Compact(m.owners)
		all = append(all, m)
	}
	slices.SortStableFunc(all, func(a, b merged) int { return cmp.Compare(len(b.members), len(a.members)) })
	return all
}

// reworded puts placeholders for the given levels. It fails if the texts could not be read back.
func (it item) reworded(open levels) ([]string, bool) {
	if open == 0 {
		return it.texts, true
	}
	parts, isLeaf := splitLeaf(it.owner)
	order := []int{0, 1, 2}
	names := levelNames
	if _, name, isMember := splitMember(it.owner); isMember && open == 1 {
		order = order[:1]
		parts[0] = name
		names[0] = "name"
	} else if !isLeaf {
		return nil, false
	}
	// A cluster named prod-eu must go before the env named prod.
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(len(parts[b]), len(parts[a])) })
	texts := slices.Clone(it.texts)
	for _, level := range order {
		placeholder := "{" + names[level] + "}"
		for i, text := range texts {
			if strings.Contains(it.texts[i], placeholder) {
				return nil, false
			}
			if open.has(level) {
				texts[i] = ReplaceWord(text, parts[level], placeholder)
			}
		}
	}
	return texts, true
}

// ReplaceWord replaces whole words only: not the "dev" in "device", nor the "app" in the placeholder "{app}".
func ReplaceWord(text, word, with string) string {
	joins := func(i int) bool {
		if i < 0 || i >= len(text) {
			return false
		}
		c := text[i]
		return c == '{' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
	}
	var out strings.Builder
	copied := 0
	for from := 0; ; {
		at := strings.Index(text[from:], word)
		if at < 0 {
			break
		}
		at += from
		from = at + len(word)
		if !joins(at-1) && !joins(from) {
			out.WriteString(text[copied:at] + with)
			copied = from
		}
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}
