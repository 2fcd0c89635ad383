package drift

import (
	"slices"
	"strings"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// tools are the managers, besides kubectl, that apply git or act for a person.
var tools = []string{argocd.FieldManager, "argocd-server", "fleetgen", "helm", "k9s", "oc"}

// isController is false for the tools. Any other manager may have fields of its own.
func (o ownership) isController(e managedEntry) bool {
	if e.manager == argocd.ReplaceManager {
		return argocd.IsApplication(o.id) || e.subresource == "status"
	}
	return e.subresource == "status" || !strings.HasPrefix(e.manager, "kubectl") && !slices.Contains(tools, e.manager)
}

// isClientSide is true for an applier that owns the defaults too, but keeps a record of what it sent.
func (e managedEntry) isClientSide() bool {
	return !e.serverSide && (e.manager == kubectlClientSide || e.manager == argocd.FieldManager)
}

// surplus finds the fields of a stored object that an applier or a person has set,
// that git lacks, and that no controller shares.
func (o ownership) surplus(stored, desired client.Fields) (paths []fieldpath.Path) {
	var controllers []fieldSet
	for _, entry := range o.entries {
		if o.isController(entry) {
			controllers = append(controllers, entry.fields)
		}
	}
	for _, entry := range o.entries {
		if o.isController(entry) {
			continue
		}
		walk := surplusWalk{stored: stored, desired: desired, sent: stored, controllers: controllers}
		if entry.isClientSide() && o.lastApplied != nil {
			walk.sent = o.lastApplied
		}
		for _, path := range walk.within(entry.fields) {
			if !o.isExempt(entry, path, stored, desired) {
				paths = append(paths, path)
			}
		}
	}
	if isSecret(o.id) {
		paths = append(paths, surplusKeys(stored, desired, controllers)...)
	}
	return paths
}

// surplusKeys needs no record of who sent a Secret's key: one that leaves stringData stays in data, and has none.
func surplusKeys(stored, desired client.Fields, controllers []fieldSet) (paths []fieldpath.Path) {
	for key := range manifest.MapAt(stored, "data") {
		isOwner := func(set fieldSet) bool { return manifest.At(set, "f:data", "f:"+key) != nil }
		if manifest.At(desired, "data", key) == nil && !slices.ContainsFunc(controllers, isOwner) {
			paths = append(paths, keys("data", key))
		}
	}
	return paths
}

func (o ownership) isExempt(entry managedEntry, path fieldpath.Path, stored, desired client.Fields) bool {
	exempt := slices.Clone(bookkeeping)
	if entry.manager == argocd.FieldManager || entry.manager == argocd.ReplaceManager {
		exempt = append(exempt, keys("metadata", "labels", argocd.TrackingLabel))
	}
	if o.id.Kind == "ClusterRole" && desired["aggregationRule"] != nil {
		exempt = append(exempt, keys("rules"))
	}
	for _, bundle := range caBundles(o.id, stored) { // some injectors are jobs that run kubectl
		exempt = append(exempt, bundle.Path)
	}
	return slices.ContainsFunc(exempt, func(prefix fieldpath.Path) bool {
		return len(prefix) <= len(path) && path[:len(prefix)].String() == prefix.String()
	})
}

// surplusWalk is one position in several views of an object.
type surplusWalk struct {
	path                  fieldpath.Path
	stored, desired, sent manifest.Value
	controllers           []fieldSet
}

func (w surplusWalk) within(set fieldSet) (paths []fieldpath.Path) {
	for name, below := range set {
		step, stored, isStored := member(name, w.stored)
		_, sent, wasSent := member(name, w.sent)
		if !isStored || !wasSent {
			continue
		}
		_, desired, _ := member(name, w.desired)
		child := surplusWalk{path: w.path.Child(step), stored: stored, desired: desired, sent: sent}
		for _, controller := range w.controllers {
			if shared, has := controller[name].(fieldSet); has {
				child.controllers = append(child.controllers, shared)
			}
		}
		below, _ := below.(fieldSet)
		if desired == nil && len(child.controllers) == 0 && child.goesWhole(below) {
			paths = append(paths, child.path)
		} else {
			paths = append(paths, child.within(below)...)
		}
	}
	return paths
}

// goesWhole reports whether a surplus value takes all that it holds with it, as a probe does its defaults.
func (w surplusWalk) goesWhole(owned fieldSet) bool {
	last := len(w.path) - 1
	fields, isMap := w.stored.(client.Fields)
	if _, ownsItself := owned["."]; w.path[last].Kind == fieldpath.Index || !isMap {
		return len(owned) == 0 || ownsItself && isMap
	}
	// The server and webhooks add to metadata, and to maps that were sent empty, without owning what they add.
	isMetadata := w.path[last].Key == "metadata" || last > 0 && w.path[last-1].Key == "metadata"
	sent, _ := w.sent.(client.Fields)
	return len(fields) == 0 || !isMetadata && len(sent) > 0
}
