package importcrd

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"fleetgen/internal/pkl/edit"
)

// Lines is the Pkl that gives a host a collection for each CRD.
type Lines struct {
	File        string // the host
	HeaderLine  int    // of its `amends` or `extends` clause
	Extends     string // in place of `amends`; empty if the host already extends
	Imports     []string
	Collections []string
}

// Lines leaves out the CRDs of which the host already imports a version.
func (h Host) Lines(modules []Module) (Lines, error) {
	lines := Lines{File: h.Path, HeaderLine: h.Header.Line}
	if h.Header.Keyword != "extends" {
		lines.Extends = "extends " + edit.Quote(h.Header.Parent)
	}
	taken := maps.Clone(h.taken)
	for _, module := range modules {
		if !module.preferred || slices.ContainsFunc(modules, func(other Module) bool {
			return other.definition.name() == module.definition.name() && h.imported[other.Path]
		}) {
			continue
		}
		relative, err := filepath.Rel(filepath.Dir(h.Path), module.Path)
		if err != nil {
			return Lines{}, err
		}
		spec := module.definition.crd.Spec
		clause := "import " + edit.Quote(filepath.ToSlash(relative))
		alias := claim(taken, module.importName(), spec.Group)
		if alias != module.importName() {
			clause += " as " + alias
		}
		name := claim(taken, collectionName(spec.Names.Kind, spec.Names.Plural), spec.Group)
		lines.Imports = append(lines.Imports, clause)
		lines.Collections = append(lines.Collections,
			fmt.Sprintf("%s: Mapping<String, %s.%s> = resourceMapping(%[2]s.%[3]s)", name, alias, module.class))
	}
	return lines, nil
}

// claim reserves the wanted name or, if that is in use or a keyword, one that starts with the group.
func claim(taken map[string]bool, wanted, group string) string {
	label, _, _ := strings.Cut(group, ".")
	qualified := camel(strings.TrimLeft(label, "0123456789-") + "-" + wanted)
	name := wanted
	for n := 1; taken[name] || !edit.IsPlainName(name); n++ {
		name = qualified
		if n > 1 {
			name += strconv.Itoa(n)
		}
	}
	taken[name] = true
	return name
}

// collectionName is the plural with the kind's capitals, in lower camel case: HTTPRoute gives httpRoutes.
func collectionName(kind, plural string) string {
	shared := 0
	for shared < min(len(kind), len(plural)) && strings.EqualFold(kind[shared:shared+1], plural[shared:shared+1]) {
		shared++
	}
	capitals := strings.IndexFunc(kind, unicode.IsLower)
	switch {
	case capitals < 0:
		capitals = shared
	case capitals > 1:
		capitals-- // the last one starts the next word
	}
	capitals = min(capitals, shared)
	return camel(plural[:capitals] + kind[capitals:shared] + plural[shared:])
}

func camel(hyphenated string) string {
	words := strings.FieldsFunc(hyphenated, func(r rune) bool { return r == '-' })
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	return strings.Join(words, "")
}
