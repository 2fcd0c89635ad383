package lint

import (
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/kube/manifest"
)

func danglingSelector(o *object, c *cluster) []flaw {
	selector := manifest.MapAt(o.Fields, "spec", "selector")
	if !o.is("", "Service") || len(selector) == 0 || o.text("spec", "type") == "ExternalName" {
		return nil
	}
	var nearest *object
	var fewest []string
	for _, workload := range c.workloads.beside(o) {
		unmet := unmetBy(workload, selector)
		if len(unmet) == 0 {
			return nil
		}
		if nearest == nil || len(unmet) < len(fewest) || len(unmet) == len(fewest) && workload.ID.Name == o.ID.Name {
			nearest = workload
			fewest = unmet
		}
	}
	if podsMayComeFromElsewhere(o, c) {
		return nil
	}
	var labels []string
	for _, key := range manifest.Keys(selector) {
		labels = append(labels, key+"="+manifest.TextAt(selector, key))
	}
	found := flaw{
		field:   below(nil, "spec", "selector"),
		message: fmt.Sprintf("%s selects %s, and no pod in its namespace has that", o, strings.Join(labels, ",")),
		remedy: "Correct the selector or the namespace. " +
			fmt.Sprintf("If the pods are made elsewhere, say `// lint:external Pod/%s`.", o.ID.Name),
	}
	if nearest != nil {
		found.field = below(found.field, fewest[0])
		pod, _ := nearest.pod()
		if value := manifest.TextAt(pod, "metadata", "labels", fewest[0]); value != "" {
			found.remedy = fmt.Sprintf("The pods of %s have %s=%s. %s", nearest, fewest[0], value, found.remedy)
		}
	}
	return []flaw{found}
}

// podsMayComeFromElsewhere reports whether a Service may select pods that no leaf renders.
func podsMayComeFromElsewhere(service *object, c *cluster) bool {
	selector := manifest.MapAt(service.Fields, "spec", "selector")
	return c.isOpaque(service) || c.declaresExternal(service, "Pod", service.ID.Name) ||
		slices.ContainsFunc(manifest.Keys(selector), func(key string) bool {
			return c.operatorMayMake(service, manifest.TextAt(selector, key))
		})
}

// unmetBy lists the keys of a selector that a workload's pods do not meet.
func unmetBy(workload *object, selector map[string]manifest.Value) []string {
	pod, _ := workload.pod()
	labels := manifest.MapAt(pod, "metadata", "labels")
	return slices.DeleteFunc(manifest.Keys(selector), func(key string) bool {
		return manifest.Equal(labels[key], selector[key]) || labels[key] == nil && isControllerLabel(key)
	})
}

// controllerLabels are added to pods by their controllers.
var controllerLabels = []string{
	"statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index", "controller-revision-hash",
	"pod-template-hash", "rollouts-pod-template-hash", "job-name", "controller-uid",
}

func isControllerLabel(key string) bool {
	return strings.HasPrefix(key, "batch.kubernetes.io/") || slices.Contains(controllerLabels, key)
}
