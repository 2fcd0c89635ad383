package validate

import (
	"fmt"
	"maps"
	"strings"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/testenv/differential"
)

// renamed gives one object of each kind the metadata on which the kinds' rules differ.
func renamed(seeds []manifest.Object) (mutants []differential.Mutant) {
	changes := []map[string]any{
		{"name": "Upper"}, {"name": "a.b"}, {"name": "1a"}, {"name": "a:b"}, {"name": "a%b"}, {"name": "system-x"},
		{"name": strings.Repeat("a", 64)}, {"name": strings.Repeat("a", 254)},
		{"name": nil, "generateName": "a-"}, {"name": nil, "generateName": "a_b"}, {"name": nil, "generateName": "a."},
		{"finalizers": []any{"bare"}},
	}
	seen := map[string]bool{}
	for _, seed := range seeds {
		if seen[seed.ID.Kind] {
			continue
		}
		seen[seed.ID.Kind] = true
		for _, change := range changes {
			fields, metadata := maps.Clone(seed.Fields), maps.Clone(manifest.MapAt(seed.Fields, "metadata"))
			maps.Copy(metadata, change)
			fields["metadata"] = metadata
			object, _ := manifest.ObjectOf(fields)
			text := fmt.Sprintf("%.50s", fmt.Sprint(change))
			mutants = append(mutants, differential.Mutant{Object: object, Change: text, Field: fieldpath.Path{{Key: text}}})
		}
	}
	return mutants
}
