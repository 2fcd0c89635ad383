package helm

import (
	"regexp"
	"slices"
	"strconv"

	"fleetgen/internal/base/cache"
)

// Go starts on a small map at one of eight places, so a chart that lists two keys unsorted gives its usual
// output seven times in eight. Such charts are rendered again on each run, until luck is all but ruled out.
const (
	repeatsPerRun  = 5
	repeatsToTrust = 60 // (7/8)^60 is 1 in 3,000
	// differed stands in place of the count once two renders were unlike.
	differed = -1
)

var (
	comment  = regexp.MustCompile(`(?s)/\*.*?\*/`)
	quoted   = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	mapOrder = regexp.MustCompile(`[\s({|](keys|values)[\s)}|]`)
	sorting  = regexp.MustCompile(`\bsortAlpha\b`)
	// Longer random strings never agree.
	fewOutcomes = regexp.MustCompile(`\b(shuffle|randInt|rand(Alpha|AlphaNum|Ascii|Bytes|Numeric) +[12])\b`)
)

// usesChance reports whether a template calls a function whose result is random, yet often the same.
func usesChance(template []byte) bool {
	return slices.ContainsFunc(action.FindAll(template, -1), func(code []byte) bool {
		code = comment.ReplaceAll(quoted.ReplaceAll(code, nil), nil)
		return fewOutcomes.Match(code) || mapOrder.Match(code) && !sorting.Match(code)
	})
}

// history is how the renders of one set of inputs have compared so far. It is kept only if luck matters.
type history struct {
	store    *cache.Store
	key      cache.Key
	matters  bool
	agreeing int // how many renders were like the first, or differed
}

func (p *program) historyOf(render cache.Key, in *inputs) history {
	h := history{store: p.cache, key: cache.KeyOf("helm history", string(render[:]))}
	h.matters = in.chart.usage().usesChance || slices.ContainsFunc(in.values, usesChance)
	if h.matters {
		text, _ := h.store.Get(h.key)
		h.agreeing, _ = strconv.Atoi(string(text)) // 0 for a miss
	}
	return h
}

// repeatsNeeded is how many renders this run compares with the first, which may be cached.
func (h history) repeatsNeeded(cached bool) int {
	switch {
	case h.agreeing == differed:
		return repeatsToTrust // the fault is known, and has to show again
	case h.matters && h.agreeing < repeatsToTrust:
		return repeatsPerRun
	case cached:
		return 0
	default:
		return 1
	}
}

func (h history) record(repeats int, differs bool) {
	switch {
	case !h.matters || h.agreeing == differed:
	case differs:
		h.store.Put(h.key, []byte(strconv.Itoa(differed)))
	default:
		h.store.Put(h.key, []byte(strconv.Itoa(h.agreeing+repeats)))
	}
}
