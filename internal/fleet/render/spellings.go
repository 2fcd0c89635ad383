package render

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/pkl/syntax"
)

// The template's words for a member that would be lost; see templates/internal/losses.pkl.
var (
	lostMember = regexp.MustCompile("^(.*) has (?:both|a bare) `(.+?)`(?: and `\\[|, which Pkl takes)")
	pathWord   = regexp.MustCompile(`[\w-]+`)
)

const maxPlaces = 3

// placeSpellings adds to each such problem the lines that spell the member, which Pkl cannot tell.
func placeSpellings(fleet *tree.Fleet, problems problem.List) problem.List {
	index := sources.New(fleet)
	for i, p := range problems {
		found := lostMember.FindStringSubmatch(p.Message)
		if found == nil || len(p.Leaves) == 0 {
			continue
		}
		var layers []*sources.Module
		for _, leaf := range fleet.Leaves {
			if leaf.String() == p.Leaves[0] {
				for _, module := range leaf.Modules {
					layers = append(layers, index.Layers(module)...)
				}
			}
		}
		path, name := pathWord.FindAllString(found[1], -1), found[2]
		if places := placesOf(layers, syntax.Property, name, path); places != "" {
			problems[i].Hint += fmt.Sprintf("\n`%s` is at %s", name, places)
		}
		if places := placesOf(layers, syntax.Entry, name, path); places != "" && name != "default" {
			problems[i].Hint += fmt.Sprintf("\n`[%q]` is at %s", name, places)
		}
	}
	return problems
}

// placesOf lists the members of one kind and name whose enclosing members have the most names of path.
func placesOf(layers []*sources.Module, kind syntax.MemberKind, name string, path []string) string {
	var places []string
	best := 0
	for _, layer := range layers {
		members, _ := layer.Members() // a module that cannot be parsed only goes unmentioned
		syntax.Walk(members, func(member *syntax.Member, enclosing []*syntax.Member) {
			if member.Kind != kind || member.Name != name || member.Has("local") {
				return
			}
			score := 0
			for _, outer := range enclosing {
				if slices.Contains(path, outer.Name) {
					score++
				}
			}
			if score > best {
				best = score
				places = nil
			}
			if score == best {
				places = append(places, fmt.Sprintf("%s:%d", problem.Path(layer.Path), member.Line))
			}
		})
	}
	places = slices.Compact(places)
	return strings.Join(places[:min(len(places), maxPlaces)], " or ")
}
