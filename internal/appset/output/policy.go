package output

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"fleetgen/internal/appset/expand"
	"fleetgen/internal/base/problem"
)

const maxNamed = 10

// honourPolicies puts back into files what the sets' applicationsSync forbids changing, and says so.
// A policy does not outlive its set: deleting a set deletes its Applications.
func honourPolicies(sets []expand.SetInfo, files, earlier map[string]file) (notes []string) {
	policies := bySet(sets)
	notUpdated, notDeleted := map[string][]string{}, map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(earlier)) {
		old := earlier[name]
		policy, exists := policies[old.set]
		switch current, generated := files[name]; {
		case !exists:
		case !generated && !policy.AllowsDelete:
			files[name] = old
			notDeleted[old.set] = append(notDeleted[old.set], applicationOf(name))
		case generated && current.set == old.set && !policy.AllowsUpdate && !bytes.Equal(current.data, old.data):
			files[name] = old
			notUpdated[old.set] = append(notUpdated[old.set], applicationOf(name))
		}
	}
	for _, set := range slices.Sorted(maps.Keys(policies)) {
		if names := notUpdated[set]; names != nil {
			notes = append(notes, fmt.Sprintf("applicationsSync of %s forbids updating: kept %s as before",
				set, problem.Some(names, maxNamed)))
		}
		if names := notDeleted[set]; names != nil {
			notes = append(notes, fmt.Sprintf("applicationsSync of %s forbids deleting: kept %s, no longer generated",
				set, problem.Some(names, maxNamed)))
		}
	}
	return notes
}

func bySet(sets []expand.SetInfo) map[string]expand.SetInfo {
	policies := make(map[string]expand.SetInfo, len(sets))
	for _, set := range sets {
		policies[qualified(set.Namespace, set.Name)] = set
	}
	return policies
}
