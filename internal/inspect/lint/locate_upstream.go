package lint

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/pkl/syntax"
)

// locateInUpstream places a field in upstream's YAML, unless a layer or the last pass has given it its value.
func locateInUpstream(o *object, field fieldpath.Path, layers []*sources.Module) place {
	if o.origin == nil {
		return place{file: o.file.Module}
	}
	definitions := amendmentsOf(o, layers)
	for length := len(field); length > 0; length-- {
		part := field[:length]
		value := valueAt(o.Fields, part)
		keys, original, inherited := o.origin.counterpart(o.Fields, part, mayOmit(layers))
		candidates, expressions := follow(o, part, definitions, layers)
		candidates = sinceLastAssignment(candidates)
		assigned := slices.ContainsFunc(slices.Concat(candidates, expressions), func(c candidate) bool {
			return c.replaces() || c.sure && c.Kind == syntax.Element
		})
		isBlock := manifest.MapAt(value) != nil || manifest.ListAt(value) != nil
		switch {
		case inherited && !assigned && (isBlock || manifest.Equal(value, original)):
			at := o.origin.place(o, layers, keys)
			at.literal = at.literal && length == len(field)
			return at
		case len(candidates)+len(expressions) == 0 && value != nil:
			return place{file: o.file.Module}
		case len(candidates)+len(expressions) == 0:
			continue
		case length == len(field):
			return choose(o, candidates, expressions)
		}
		return beginning(o, candidates, expressions)
	}
	at := o.origin.place(o, layers, nil)
	at.literal = false
	return at
}

func amendmentsOf(o *object, layers []*sources.Module) (found []candidate) {
	for _, entry := range membersOf(topLevel(layers, o.origin.collection)) {
		if key := keyText(entry, o); entry.Kind != syntax.Entry || mayEqual(key, o.origin.key) {
			entry.sure = entry.sure && key == strconv.Quote(o.origin.key)
			found = append(found, entry)
		}
	}
	return found
}

// place is a field's line in the YAML. Where there is no such file, it is the line that brings the object in.
func (u *upstreamOrigin) place(o *object, layers []*sources.Module, keys []string) place {
	if u.File != "" {
		return place{file: u.File, line: u.Line(keys...), literal: true}
	}
	if entry := u.entry(layers); entry.File != "" {
		return place{file: entry.File, line: entry.Line}
	}
	return place{file: o.file.Module}
}

// entry is the line that reads the file or names the chart, if that is certain.
func (u *upstreamOrigin) entry(layers []*sources.Module) problem.Place {
	if u.Chart != "" {
		for _, chart := range named(named(topLevel(layers, "helm"), "charts"), u.Chart) {
			return problem.Place{File: chart.module.Path, Line: chart.Line, What: "the chart is named"}
		}
		return problem.Place{}
	}
	reads := membersOf(sinceLastAssignment(named(topLevel(layers, "upstream"), "files")))
	reads = slices.DeleteFunc(reads, func(c candidate) bool { return !c.mayRead(u.File) })
	if len(reads) != 1 {
		return problem.Place{}
	}
	return problem.Place{File: reads[0].module.Path, Line: reads[0].Line, What: "the file is read"}
}

// mayRead rules out only a `read` or a `read*` of a literal, by its last name and by the folder before a pattern.
func (c candidate) mayRead(file string) bool {
	for _, token := range syntax.Tokens(c.Value.In(c.module.Text)) {
		if pattern, isConstant := token.Constant(); isConstant {
			if wildcard := strings.IndexAny(pattern, "*?[{"); wildcard >= 0 {
				return strings.HasPrefix(file, filepath.Join(filepath.Dir(c.module.Path), pattern[:wildcard]))
			}
			return filepath.Base(pattern) == filepath.Base(file)
		}
	}
	return true
}

// isFromChart reports whether a field has the value that a rendered chart gave it.
func (o *object) isFromChart(field fieldpath.Path, layers []*sources.Module) bool {
	if o.origin == nil || o.origin.Chart == "" {
		return false
	}
	_, original, found := o.origin.counterpart(o.Fields, field, mayOmit(layers))
	return found && manifest.Equal(original, valueAt(o.Fields, field))
}

// counterpart finds a rendered field in upstream's document, whose lists may have other indexes.
func (u *upstreamOrigin) counterpart(
	rendered manifest.Value, field fieldpath.Path, mayShift bool,
) (keys []string, original manifest.Value, found bool) {
	original = u.Fields
	for _, step := range field {
		key := step.Key
		if step.Kind == fieldpath.Key {
			original, found = manifest.MapAt(original)[key]
		} else {
			index := counterpartIndex(manifest.ListAt(rendered), step.Index, manifest.ListAt(original), mayShift)
			if found = index >= 0; found {
				key, original = strconv.Itoa(index), manifest.ListAt(original)[index]
			}
		}
		if !found {
			return nil, nil, false
		}
		keys = append(keys, key)
		rendered = childOf(rendered, step)
	}
	return keys, original, true
}

// counterpartIndex is negative for an entry that a layer has added. Of entries that are alike, upstream's come first.
func counterpartIndex(rendered []manifest.Value, index int, originals []manifest.Value, mayShift bool) int {
	if index >= len(rendered) {
		return -1
	}
	name := manifest.TextAt(rendered[index], "name")
	if !mayShift && index < len(originals) && name == manifest.TextAt(originals[index], "name") {
		return index
	}
	hasName := func(entry manifest.Value) bool { return name != "" && manifest.TextAt(entry, "name") == name }
	isEqual := func(entry manifest.Value) bool { return manifest.Equal(entry, rendered[index]) }
	for _, isAlike := range []func(manifest.Value) bool{isEqual, hasName} {
		alike := indexesOf(originals, isAlike)
		// With fewer than upstream has, it is not known which of them is omitted.
		if all := indexesOf(rendered, isAlike); len(alike) > 0 && len(all) >= len(alike) {
			if position := slices.Index(all, index); position < len(alike) {
				return alike[position]
			}
			return -1
		}
	}
	return -1
}

func indexesOf(list []manifest.Value, wanted func(manifest.Value) bool) (indexes []int) {
	for i, entry := range list {
		if wanted(entry) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func mayOmit(layers []*sources.Module) bool {
	return slices.ContainsFunc(layers, func(m *sources.Module) bool { return strings.Contains(m.Text, "omit") })
}
