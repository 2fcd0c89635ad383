package lint

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/policy"
)

// sharedKinds are the kinds whose objects can cause an error in another leaf of their cluster.
type sharedKinds map[string]bool

// sharedKindsOf adds the kinds that policies take as parameters to those that always count.
func sharedKindsOf(ctx context.Context, state State) (sharedKinds, error) {
	inFiles, err := policyTextsOf(ctx, state)
	if err != nil {
		return nil, err
	}
	shared := sharedKinds{"CustomResourceDefinition": true, "Namespace": true, policy.Kind: true, policy.BindingKind: true}
	var texts [][]byte
	for _, leaf := range state.Leaves {
		for _, file := range leaf.Files {
			if slices.ContainsFunc(file.Objects, func(id manifest.ID) bool { return id.Kind == policy.Kind }) {
				texts = append(texts, file.Data)
			}
		}
	}
	objects := slices.Concat(slices.Collect(maps.Values(chartObjectsByLeaf(state)))...)
	objects = append(objects, inFiles.objects()...)
	for _, text := range texts {
		parsed, _ := manifest.Parse(text) // the rule on policies reports what cannot be read
		objects = append(objects, parsed...)
	}
	for _, object := range objects {
		if kind := manifest.TextAt(object.Fields, "spec", "paramKind", "kind"); kind != "" {
			shared[kind] = true
		}
	}
	return shared, nil
}

// among picks the files that hold such objects. An Application counts if it labels its namespace.
func (s sharedKinds) among(files []render.File) (picked []render.File) {
	for _, file := range files {
		counts := func(id manifest.ID) bool {
			return s[id.Kind] || argocd.IsApplication(id) && bytes.Contains(file.Data, []byte("managedNamespaceMetadata"))
		}
		if slices.ContainsFunc(file.Objects, counts) {
			picked = append(picked, file)
		}
	}
	return picked
}

// content is all that a leaf puts into its cluster.
type content struct {
	render.Leaf
	fromCharts []manifest.Object
}

func contentsOf(state State) map[tree.ID]content {
	fromCharts := chartObjectsByLeaf(state)
	contents := map[tree.ID]content{}
	for _, leaf := range state.Leaves {
		contents[leaf.ID] = content{leaf, fromCharts[leaf.ID]}
	}
	return contents
}

func chartObjectsByLeaf(state State) map[tree.ID][]manifest.Object {
	objects := map[tree.ID][]manifest.Object{}
	for _, each := range state.Charts {
		for _, release := range each.Releases {
			objects[each.Owner.ID] = append(objects[each.Owner.ID], release.Objects...)
		}
	}
	return objects
}

func (c content) only(shared sharedKinds) content {
	c.Files = shared.among(c.Files)
	isOwn := func(o manifest.Object) bool { return !shared[o.ID.Kind] }
	c.fromCharts = slices.DeleteFunc(slices.Clone(c.fromCharts), isOwn)
	return c
}

func (c content) sameObjects(other content) bool {
	sameFile := func(a, b render.File) bool { return a.Path == b.Path && bytes.Equal(a.Data, b.Data) }
	sameObject := func(a, b manifest.Object) bool { return manifest.Equal(a.Fields, b.Fields) }
	return slices.EqualFunc(c.Files, other.Files, sameFile) && slices.EqualFunc(c.fromCharts, other.fromCharts, sameObject)
}

func (c content) sameCluster(other content) bool {
	return c.ClusterName == other.ClusterName && c.KubeVersion == other.KubeVersion &&
		slices.Equal(c.APIVersions, other.APIVersions) && maps.Equal(c.ClusterLabels, other.ClusterLabels)
}

// affectedLeaves are the selected leaves in which a change can bring in an error.
func affectedLeaves(before, after State, shared sharedKinds) map[tree.ID]bool {
	old, current := contentsOf(before), contentsOf(after)
	clusters := map[string]bool{}
	for _, side := range []map[tree.ID]content{old, current} {
		for id, leaf := range side {
			was, is := old[id].only(shared), current[id].only(shared)
			moved := was.ClusterName != is.ClusterName && !is.sameObjects(content{})
			if moved || !was.sameObjects(is) {
				clusters[leaf.ClusterName] = true
			}
		}
	}
	affected := map[tree.ID]bool{}
	for id, leaf := range current {
		changed := clusters[leaf.ClusterName] || !leaf.sameObjects(old[id]) || !leaf.sameCluster(old[id])
		if changed && after.Fleet.Selection.Matches(id) {
			affected[id] = true
		}
	}
	return affected
}
