package factor

import (
	"slices"
	"strings"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
)

// This file looks where the template's last pass does. Should the two differ, the proof finds out.

type fields = map[string]manifest.Value

var containerLists = []string{"containers", "initContainers", "ephemeralContainers"}

// containersOf returns the containers of any kind of object.
func containersOf(object manifest.Object) (containers []fields) {
	if argocd.IsCRD(object.ID) {
		return nil
	}
	search(object.Fields, "", func(_ string, owner fields) bool {
		before := len(containers)
		for _, list := range containerLists {
			containers = append(containers, mapsAt(owner, list)...)
		}
		return len(containers) > before
	})
	return containers
}

// templatesOf returns the pod templates of an object, and the job template of a CronJob.
func templatesOf(object manifest.Object) (templates []fields) {
	if argocd.IsCRD(object.ID) {
		return nil
	}
	_, builtIn := kinds.ClusterScoped(object.ID.Group, object.ID.Kind)
	search(object.Fields, "", func(key string, it fields) bool {
		isPod := strings.Contains(strings.ToLower(key), "template") && len(mapsAt(it, "spec", "containers")) > 0
		if isPod || builtIn && key == "jobTemplate" {
			templates = append(templates, it)
		}
		return isPod
	})
	return templates
}

// selectorKeys returns the labels by which an object selects others.
func selectorKeys(object manifest.Object) []string {
	selector := manifest.MapAt(object.Fields, "spec", "selector")
	return slices.Concat(manifest.Keys(selector), manifest.Keys(manifest.MapAt(selector, "matchLabels")))
}

// search shows visit each map with the nearest key above it, and goes no deeper where it returns true.
func search(value manifest.Value, key string, visit func(key string, it fields) bool) {
	switch value := value.(type) {
	case fields:
		if visit(key, value) {
			return
		}
		for key, field := range value {
			search(field, key, visit)
		}
	case []manifest.Value:
		for _, item := range value {
			search(item, key, visit)
		}
	}
}

// mapsAt returns the items of a list that are maps.
func mapsAt(value manifest.Value, keys ...string) (found []fields) {
	for _, item := range manifest.ListAt(value, keys...) {
		if it, isMap := item.(fields); isMap {
			found = append(found, it)
		}
	}
	return found
}

func copyOfFields(source fields) fields {
	copied := make(fields, len(source))
	for key, field := range source {
		copied[key] = copyOf(field)
	}
	return copied
}

func copyOf(value manifest.Value) manifest.Value {
	switch value := value.(type) {
	case fields:
		return copyOfFields(value)
	case []manifest.Value:
		copied := make([]manifest.Value, len(value))
		for i, item := range value {
			copied[i] = copyOf(item)
		}
		return copied
	}
	return value
}
