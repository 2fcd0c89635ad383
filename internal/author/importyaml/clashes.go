package importyaml

import (
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
)

// unfitNames reports each name that cannot be a directory of a fleet, once.
func (m *Manifests) unfitNames() (problems problem.List) {
	seen := map[string]bool{}
	for _, id := range m.Leaves {
		for level, name := range []string{id.App, id.Env, id.Cluster} {
			if fault := tree.NameFault(level, name); fault != "" && !seen[name] {
				seen[name] = true
				unfit := problem.In(m.objects[id][0].file, "the %s name %q %s", tree.LevelName(level), name, fault)
				problems = append(problems, unfit.WithHint("Rename it, or choose the leaf's name with --leaf."))
			}
		}
	}
	return problems
}

// clashes finds the objects that a render would refuse for having two writers, while their files are still known.
func (m *Manifests) clashes() (problems problem.List) {
	var asRender render.Render
	for _, id := range m.Leaves {
		leaf := render.Leaf{ID: id, Facts: render.Facts{ClusterName: id.Cluster}}
		first := map[manifest.ID]sourced{}
		for _, object := range m.objects[id] {
			placed, _ := leaf.Place(object.ID)
			if earlier, taken := first[placed]; taken {
				twice := object.problem("%s is defined twice for %s: here and at %s", object.ID, id, earlier.place()).
					WithHint("Keep one of the two. If one is a patch, import the result of patching instead.")
				problems = append(problems, twice)
				continue
			}
			first[placed] = object
			leaf.Files = append(leaf.Files, render.File{Path: object.file, Objects: []manifest.ID{object.ID}})
		}
		asRender.Leaves = append(asRender.Leaves, leaf)
	}
	for _, clash := range asRender.CertainClashes() {
		first, second := m.placedAs(clash.First, clash.Object), m.placedAs(clash.Second, clash.Object)
		shared := second.problem("%s has two writers in the cluster %s: here and at %s",
			second.ID, clash.Second.Cluster, first.place())
		problems = append(problems, shared.WithHint("The leaves %s and %s would keep overwriting each other. "+
			"Keep it in one, or move it to an app of its own.", clash.First, clash.Second))
	}
	return problems
}

func (m *Manifests) placedAs(leaf *render.Leaf, id manifest.ID) sourced {
	wanted, _ := leaf.Place(id)
	objects := m.objects[leaf.ID]
	return objects[slices.IndexFunc(objects, func(object sourced) bool {
		placed, _ := leaf.Place(object.ID)
		return placed == wanted
	})]
}
