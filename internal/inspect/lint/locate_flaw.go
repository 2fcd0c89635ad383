package lint

import (
	"path"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/pkl/syntax"
)

// locateFlaw finds the line that causes a flaw, and a second one if it takes two.
func locateFlaw(o *object, f flaw, layers []*sources.Module) (at place, related problem.Place) {
	switch {
	case o.release != nil:
		return locateInChart(o, f, layers)
	case o.isLeafApplication():
		return locateInSettings(o, f.field, layers), related
	}
	at = locate(o, f.field, layers)
	if len(f.other) == 0 {
		return at, related
	}
	second, secondField := locate(o, f.other, layers), f.other
	if second.line == 0 || second.file == at.file && second.line == at.line {
		return at, related
	}
	// The object was sound until the lower layer amended it.
	depth := func(p place) int {
		return slices.IndexFunc(layers, func(m *sources.Module) bool { return m.Path == p.file })
	}
	if at.line == 0 {
		return second, related
	}
	if depth(second) > depth(at) {
		at, second, secondField = second, at, f.field
	}
	what := o.spell(secondField) + " is set"
	if found, _ := secondField.Lookup(o.Fields); len(found) == 0 {
		what = o.spell(secondField) + " is left out"
	}
	return at, problem.Place{File: second.file, Line: second.line, What: what}
}

// locateInSettings places a field of the leaf's Application in `argocd`, whose properties are named after the fields.
func locateInSettings(o *object, field fieldpath.Path, layers []*sources.Module) place {
	blocks := slices.Concat(topLevel(layers, "argocd"), topLevel(layers, "helm"))
	for _, step := range slices.Backward(field) {
		if settings := named(blocks, step.Key); len(settings) > 0 {
			return choose(o, settings, nil)
		}
	}
	return beginning(o, blocks, nil)
}

// locateInChart places a chart's object at an inline value that bears the field's name, or else at the chart's entry.
func locateInChart(o *object, f flaw, layers []*sources.Module) (at place, related problem.Place) {
	if !o.application.isLeafApplication() {
		source := "source"
		if manifest.At(o.application.Fields, "spec", "sources") != nil {
			source = "sources"
		}
		return locate(o.application, below(nil, "spec", source), layers), related
	}
	blocks := named(topLevel(layers, "helm"), "charts")
	entries := entriesOfRelease(membersOf(blocks), o.release.name)
	if len(entries) == 0 {
		return beginning(o, blocks, nil), related
	}
	entry := entries[0].place()
	var keys []string
	for _, field := range []fieldpath.Path{f.field, f.other} {
		if len(field) > 0 && field[len(field)-1].Kind == fieldpath.Key {
			keys = append(keys, field[len(field)-1].Key)
		}
	}
	at = entry
	for _, values := range named(entries, "values") {
		syntax.Walk([]syntax.Member{*values.Member}, func(member *syntax.Member, enclosing []*syntax.Member) {
			if len(enclosing) > 0 && member.Named && slices.Contains(keys, member.Name) {
				at = place{file: values.module.Path, line: member.Line}
			}
		})
	}
	if at.file == entry.file && at.line == entry.line {
		return at, related
	}
	return at, problem.Place{File: entry.file, Line: entry.line, What: "the chart is named"}
}

// entriesOfRelease picks a chart's entries in all layers. Its key gives the release a name, unless one of them does.
func entriesOfRelease(charts []candidate, release string) []candidate {
	isRelease := map[string]bool{}
	for _, chart := range charts {
		if name := chart.property("releaseName"); name != nil {
			isRelease[chart.Name] = name.mayBe(release)
		} else if _, known := isRelease[chart.Name]; !known {
			isRelease[chart.Name] = !chart.Named || path.Base(chart.Name) == release
		}
	}
	return slices.DeleteFunc(charts, func(chart candidate) bool { return !isRelease[chart.Name] })
}

func topLevel(layers []*sources.Module, name string) (found []candidate) {
	for _, layer := range layers {
		members, _ := layer.Members() // findings in source that cannot be parsed have no line
		for i, member := range members {
			if member.Kind == syntax.Property && member.Name == name {
				found = append(found, candidate{Member: &members[i], module: layer, sure: true})
			}
		}
	}
	return found
}

func named(parents []candidate, name string) []candidate {
	return slices.DeleteFunc(membersOf(parents), func(c candidate) bool { return !c.Named || c.Name != name })
}
