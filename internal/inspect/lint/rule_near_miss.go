package lint

import (
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
)

// nearMiss finds an entry that was probably meant to amend an object of upstream, and is valid by itself.
func nearMiss(o *object, c *cluster) []flaw {
	if len(o.leaf.Upstream) == 0 || o.isLeafApplication() || o.isUpstream() {
		return nil
	}
	var names []string
	for _, other := range c.byKind[o.ID.Kind] {
		// An amendment need not repeat its namespace, so an entry that names none may mean any.
		isBeside := o.ID.Namespace == "" || o.mayShareNamespace(other.namespace)
		if other.leaf == o.leaf && other.ID.Group == o.ID.Group && isBeside && other.isUpstream() {
			names = append(names, other.ID.Name)
		}
	}
	name, found := problem.Typo(o.ID.Name, names)
	longer := slices.IndexFunc(names, func(other string) bool { return addsOneWord(o.ID.Name, other) })
	if !found && longer >= 0 {
		name, found = names[longer], true
	}
	if !found {
		return nil
	}
	return []flaw{{
		message: fmt.Sprintf("%s is a new object beside upstream's %s/%s", o, o.ID.Kind, name),
		remedy: fmt.Sprintf("To amend upstream's, use the key %q, or %q in `resources`.",
			name, o.ID.Kind+"/"+name),
	}}
}

// addsOneWord goes one way only: a fleet often names an object of its own by adding to one of upstream's names.
func addsOneWord(short, long string) bool {
	words := strings.Split(long, "-")
	for i := range words {
		if strings.Join(slices.Concat(words[:i], words[i+1:]), "-") == short {
			return true
		}
	}
	return false
}
