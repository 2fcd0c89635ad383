package get

import (
	"cmp"

	"fleetgen/internal/fleet/objectref"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/get/grid"
)

func compareSubjects(s, other grid.Subject) int {
	return cmp.Or(cmp.Compare(s.App, other.App), cmp.Compare(s.Kind, other.Kind),
		cmp.Compare(s.Name, other.Name), cmp.Compare(s.Group, other.Group))
}

// groupBySubject decides which objects of different leaves are the same one. A subject has at most one in each leaf.
func groupBySubject(readings []reading) map[grid.Subject][]reading {
	subjects := literalSubjects(readings)
	uses := make([]grid.Use, len(subjects))
	for i, subject := range subjects {
		scope := subject.App + "/" + subject.Kind + "." + subject.Group
		uses[i] = grid.Use{Scope: scope, Name: subject.Name, Leaf: readings[i].Leaf.ID}
	}
	grouped := map[grid.Subject][]reading{}
	for i, name := range grid.GeneralNames(uses) {
		subjects[i].Name = name
		grouped[subjects[i]] = append(grouped[subjects[i]], readings[i])
	}
	return grouped
}

// literalSubjects leaves namespaces out where it can, since they commonly differ from env to env.
func literalSubjects(readings []reading) []grid.Subject {
	subjects := make([]grid.Subject, len(readings))
	lastLeaf := map[grid.Subject]tree.ID{}
	repeated := map[grid.Subject]bool{}
	for i, r := range readings {
		subject := grid.Subject{App: r.Leaf.App, Group: objectref.GroupName(r.ID), Kind: r.ID.Kind, Name: r.ID.Name}
		repeated[subject] = repeated[subject] || lastLeaf[subject] == r.Leaf.ID
		subjects[i] = subject
		lastLeaf[subject] = r.Leaf.ID
	}
	for i, r := range readings {
		if repeated[subjects[i]] && r.Namespace() != "" {
			subjects[i].Name = r.Namespace() + "/" + r.ID.Name
		}
	}
	return subjects
}
