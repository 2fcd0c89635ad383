package expand

import (
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/manifest"
)

// offlineGenerators is in the order in which Argo CD runs those that share an entry.
var offlineGenerators = []string{"list", "clusters", "git", "matrix", "merge"}

var liveGenerators = []string{"scmProvider", "pullRequest", "plugin", "clusterDecisionResource"}

// generatorsIn names the generators of an item of `generators`.
func generatorsIn(entry object) []string {
	return slices.DeleteFunc(slices.Clone(offlineGenerators), func(kind string) bool { return entry[kind] == nil })
}

// checkEntries finds what is wrong whatever the rows are, so that an empty first child hides no mistake in the second.
func (r *run) checkEntries(parent string, entries manifest.Value, depth int) {
	for i, item := range as[[]manifest.Value](entries) {
		at := entryAt(parent, i)
		entry := as[object](item)
		before := len(r.problems)
		for _, key := range manifest.Keys(entry) {
			want, known := entryShapes[key]
			switch {
			case slices.Contains(liveGenerators, key):
				r.failf("%s: the %s generator needs a live service; "+
					"to preview the set, put a list generator with sample elements in its place", at, key)
			case !known:
				r.fail(unknownGenerator(at, key))
			case entry[key] != nil:
				r.conform(at+"."+key, entry[key], want)
			}
		}
		if len(r.problems) > before {
			continue
		}
		kinds := generatorsIn(entry)
		_, bare := entry["clusters"]
		switch {
		case len(kinds) == 0 && bare:
			r.failf("%s: Argo CD ignores `clusters:` without a value; write `clusters: {}` for all clusters", at)
		case len(kinds) == 0:
			r.failf("%s holds no generator; check its indentation", at)
		case len(kinds) > 1 && depth > 0:
			r.failf("%s holds more than one generator (%s); give each its own `-`", at, join(kinds))
		}
		for _, kind := range kinds {
			r.checkGenerator(at+"."+kind, kind, as[object](entry[kind]), depth)
		}
	}
}

func (r *run) checkGenerator(at, kind string, spec object, depth int) {
	count := func(key string) int { return len(as[[]manifest.Value](spec[key])) }
	switch {
	case (kind == "matrix" || kind == "merge") && depth > 1:
		r.failf("%s is nested too deeply: matrix and merge nest one level only", at)
		return
	case kind == "matrix" && count("generators") != 2:
		r.failf("%s needs exactly two generators, and has %d; nest a matrix to combine more than two",
			at, count("generators"))
	case kind == "merge" && count("generators") < 2:
		r.failf("%s needs at least two generators, and has %d", at, count("generators"))
	case kind == "merge" && count("mergeKeys") == 0:
		r.failf("%s has no merge keys; list at least one in `mergeKeys`", at)
	case kind == "git" && count("directories")+count("files") == 0:
		r.failf("%s is empty: it needs `directories` or `files`", at)
	case kind == "git" && count("directories") > 0 && count("files") > 0:
		r.warn("%s: `files` has no effect beside `directories`", at)
	case kind == "clusters" && as[bool](spec["flatList"]) && !r.goTemplate:
		r.warn("%s: only a Go template can read the list that `flatList` gives; set `goTemplate: true`", at)
	}
	if kind == "git" && spec["revision"] == nil {
		r.warn("%s has no `revision`, which Argo CD requires; HEAD is read", at)
	}
	if depth > 0 && len(as[object](spec["template"])) > 0 {
		r.warn("%s: `template` has no effect inside a matrix or merge", at)
	}
	if kind == "matrix" || kind == "merge" {
		r.checkEntries(at, spec["generators"], depth+1)
	}
}

func unknownGenerator(at, key string) error {
	known := slices.Concat(offlineGenerators, liveGenerators, []string{"selector"})
	if meant, ok := problem.Typo(key, known); ok {
		return fmt.Errorf("%s: unknown generator `%s`; did you mean `%s`?", at, key, meant)
	}
	return fmt.Errorf("%s: unknown generator `%s`; those that work offline are %s", at, key, join(offlineGenerators))
}

func entryAt(parent string, index int) string {
	return strings.TrimPrefix(fmt.Sprintf("%s.generators[%d]", parent, index), ".")
}

func join(names []string) string { return strings.Join(names, ", ") }
