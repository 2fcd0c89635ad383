package objectref

import (
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/kube/manifest"
)

// Match is an object that a reference names. Its file has not been parsed yet.
type Match struct {
	Leaf *render.Leaf
	File *render.File
	ID   manifest.ID
}

// Object parses the match's file.
func (m Match) Object() (manifest.Object, error) {
	objects, err := manifest.Parse(m.File.Data)
	if err != nil {
		return manifest.Object{}, problem.In(m.File.Module, "Kubernetes could not read %s: %v", m.File.Path, err)
	}
	for _, object := range objects {
		if object.ID == m.ID {
			return object, nil
		}
	}
	return manifest.Object{}, fmt.Errorf("%s does not hold %s", m.File.Path, m.ID)
}

// Namespace is the one that the object names, else the one that its Application gives it.
func (m Match) Namespace() string {
	if m.ID.Namespace != "" {
		return m.ID.Namespace
	}
	placed, _ := m.Leaf.Place(m.ID)
	return placed.Namespace
}

// Find returns what the reference names in the leaves, in their order, without parsing a file.
// It is an error if that is nothing, or if a reference without globs fits two objects of one leaf.
func (r Ref) Find(leaves []render.Leaf) ([]Match, error) {
	matches := r.matches(leaves, strict)
	if len(matches) == 0 {
		matches = r.matches(leaves, loose)
	}
	if len(matches) == 0 {
		return nil, r.notFound(leaves)
	}
	for i := 1; i < len(matches) && !r.IsGlob(); i++ {
		if leaf := matches[i].Leaf; leaf == matches[i-1].Leaf {
			return nil, r.ambiguous(slices.DeleteFunc(matches, func(m Match) bool { return m.Leaf != leaf }))
		}
	}
	return matches, nil
}

// One returns the single object that the reference names in a leaf.
func (r Ref) One(leaf render.Leaf) (Match, error) {
	matches, err := r.Find([]render.Leaf{leaf})
	switch {
	case err != nil:
		return Match{}, err
	case len(matches) > 1:
		return Match{}, r.ambiguous(matches)
	}
	return matches[0], nil
}

func (r Ref) matches(leaves []render.Leaf, how reading) (matches []Match) {
	for i := range leaves {
		for j := range leaves[i].Files {
			for _, id := range leaves[i].Files[j].Objects {
				match := Match{Leaf: &leaves[i], File: &leaves[i].Files[j], ID: id}
				if how.kind(r.Kind, id) && how.text(r.Name, id.Name) && r.inNamespace(match, how) {
					matches = append(matches, match)
				}
			}
		}
	}
	return matches
}

func (r Ref) inNamespace(m Match, how reading) bool {
	return r.Namespace == "" || how.text(r.Namespace, m.Namespace())
}

func (r Ref) ambiguous(matches []Match) error {
	choices := make([]string, len(matches))
	for i, match := range matches {
		id := match.ID
		id.Namespace = match.Namespace()
		if slices.ContainsFunc(matches, func(m Match) bool { return m.ID.Kind == id.Kind && m.ID.Group != id.Group }) {
			id.Kind += "." + GroupName(id)
		}
		choices[i] = id.String()
	}
	slices.Sort(choices)
	return fmt.Errorf("%s is ambiguous in %s; choose one of: %s", r, matches[0].Leaf.ID, strings.Join(choices, ", "))
}

const maxCandidates = 5

func (r Ref) notFound(leaves []render.Leaf) error {
	where := "the selected leaves"
	if len(leaves) == 1 {
		where = leaves[0].String()
	}
	all := Ref{Kind: "*", Name: "*"}.matches(leaves, strict)
	if len(all) == 0 {
		return fmt.Errorf("no object matches %s: there are none in %s", r, where)
	}
	ofKind := slices.DeleteFunc(slices.Clone(all), func(m Match) bool { return !loose.kind(r.Kind, m.ID) })
	if len(ofKind) > 0 {
		// The name under another kind is as likely to be meant as another name.
		all = slices.DeleteFunc(all, func(m Match) bool { return !loose.kind(r.Kind, m.ID) && m.ID.Name != r.Name })
	}
	candidates := make([]string, len(all))
	for i, match := range all {
		candidate := Ref{Kind: match.ID.Kind, Name: match.ID.Name}
		if len(ofKind) == 0 && isGlob(r.Name) {
			candidate.Name = r.Name
		}
		if r.Namespace != "" {
			candidate.Namespace = match.Namespace()
		}
		candidates[i] = candidate.String()
	}
	slices.Sort(candidates)
	typed := r
	if len(ofKind) > 0 && !isGlob(r.Kind) {
		typed.Kind = ofKind[0].ID.Kind
	}
	nearest := problem.Nearest(typed.String(), slices.Compact(candidates), maxCandidates)
	return fmt.Errorf("no object matches %s in %s; nearest: %s", r, where, strings.Join(nearest, ", "))
}
