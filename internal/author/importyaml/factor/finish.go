package factor

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
)

// minRepeats is how often a leaf must say something before `finish` says it instead.
const minRepeats = 2

var namespaceSetting = setting{block: finishBlock, field: "namespace"}

// takeFinish moves what each leaf gives to all its objects into `finish`.
// All leaves of the app give up a field or none does, so that their objects stay alike.
func (a *app) takeFinish() {
	reached := slices.DeleteFunc(slices.Clone(a.objects), func(it object) bool { return IsEncrypted(it.Object) })
	leaves := runs(reached, func(it object) string { return it.leaf.String() })
	a.takeNamespace(leaves)
	for _, field := range []string{"labels", "annotations"} {
		keys := map[string]bool{}
		for _, objects := range leaves {
			for key := range manifest.MapAt(objects[0].Fields, "metadata", field) {
				keys[key] = true
			}
		}
		for key := range keys {
			a.takeEntry(leaves, field, key)
		}
	}
}

func (a *app) takeNamespace(leaves [][]object) {
	values := map[tree.ID]string{}
	isRepeated := false
	for _, objects := range leaves {
		counts := map[string]int{}
		for _, it := range objects {
			if isNamespaced(it.ID, objects) {
				counts[it.ID.Namespace]++
			}
			if slices.ContainsFunc(accountsIn(it), func(it fields) bool { return manifest.TextAt(it, "namespace") == "" }) {
				return
			}
		}
		if counts[""] > 0 {
			return // `finish` would give these one too
		}
		if len(counts) == 0 {
			continue
		}
		commonest := slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(x, y string) int { return counts[x] - counts[y] })
		if len(validation.IsDNS1123Label(commonest)) > 0 {
			return
		}
		values[objects[0].leaf] = commonest
		isRepeated = isRepeated || counts[commonest] >= minRepeats
	}
	if !isRepeated {
		return
	}
	a.settings[namespaceSetting] = values
	for _, objects := range leaves {
		if namespace, has := values[objects[0].leaf]; has {
			removeNamespace(objects, namespace)
		}
	}
}

func removeNamespace(objects []object, namespace string) {
	for _, it := range objects {
		// A SealedSecret opens only where it was sealed for, so it must not follow a change of the setting.
		if it.ID.Namespace == namespace && isNamespaced(it.ID, objects) && it.ID.Kind != "SealedSecret" {
			delete(manifest.MapAt(it.Fields, "metadata"), "namespace")
		}
		for _, account := range accountsIn(it) {
			id := manifest.ID{Kind: "ServiceAccount", Namespace: namespace, Name: manifest.TextAt(account, "name")}
			// An account that is not the leaf's own stays where it is.
			isOwn := slices.ContainsFunc(objects, func(other object) bool { return other.ID == id })
			if isOwn && account["namespace"] == namespace {
				delete(account, "namespace")
			}
		}
	}
}

// isNamespaced takes a kind for namespaced unless Kubernetes or a CRD of the leaf says otherwise.
func isNamespaced(id manifest.ID, leaf []object) bool {
	if clusterScoped, known := kinds.ClusterScoped(id.Group, id.Kind); known {
		return !clusterScoped
	}
	return !slices.ContainsFunc(leaf, func(it object) bool {
		spec := it.Fields["spec"]
		return argocd.IsCRD(it.ID) && manifest.TextAt(spec, "scope") == "Cluster" &&
			manifest.TextAt(spec, "group") == id.Group && manifest.TextAt(spec, "names", "kind") == id.Kind
	})
}

// accountsIn returns a binding's subjects that are ServiceAccounts.
func accountsIn(it object) []fields {
	if it.ID.Group != "rbac.authorization.k8s.io" || !strings.HasSuffix(it.ID.Kind, "RoleBinding") {
		return nil
	}
	return slices.DeleteFunc(mapsAt(it.Fields, "subjects"), func(it fields) bool { return it["kind"] != "ServiceAccount" })
}

// takeEntry takes a label or an annotation, if each leaf has it alike on all its objects or on none.
func (a *app) takeEntry(leaves [][]object, field, key string) {
	values := map[tree.ID]string{}
	var objects, templates []fields
	isRepeated := false
	onTemplates := true
	for _, leaf := range leaves {
		first := manifest.At(leaf[0].Fields, "metadata", field, key)
		value, isText := first.(string)
		differs := func(it fields) bool { return !manifest.Equal(manifest.At(it, "metadata", field, key), first) }
		if slices.ContainsFunc(leaf, func(it object) bool { return differs(it.Fields) }) {
			return
		}
		if first == nil {
			continue
		}
		if !isText || !isValidEntry(field, key, value) {
			return
		}
		values[leaf[0].leaf] = value
		editable := 0
		for _, it := range leaf {
			own := templatesOf(it.Object)
			objects = append(objects, it.Fields)
			templates = append(templates, own...)
			// A label that selects pods stays on their template, beside the selector that must match it.
			if slices.ContainsFunc(own, differs) || field == "labels" && slices.Contains(selectorKeys(it.Object), key) {
				onTemplates = false
			}
			if !argocd.IsCRD(it.ID) {
				editable++
			}
		}
		isRepeated = isRepeated || editable >= minRepeats
	}
	name := setting{finishBlock, field, key}
	switch {
	case !isRepeated:
		return
	case onTemplates:
		objects = append(objects, templates...)
	case field == "labels":
		name.field = "objectLabels"
	default:
		return
	}
	a.settings[name] = values
	for _, it := range objects {
		removeEntry(it, field, key)
	}
}

// isValidEntry is false for what `finish` refuses, such as a placeholder that something else fills in.
func isValidEntry(field, key, value string) bool {
	isKey := len(validation.IsQualifiedName(key)) == 0
	return isKey && (field != "labels" || len(validation.IsValidLabelValue(value)) == 0)
}

// removeEntry also removes the maps that it leaves empty.
func removeEntry(owner fields, field, key string) {
	metadata := manifest.MapAt(owner, "metadata")
	entries := manifest.MapAt(metadata, field)
	delete(entries, key)
	if len(entries) == 0 {
		delete(metadata, field)
	}
	if len(metadata) == 0 {
		delete(owner, "metadata")
	}
}
