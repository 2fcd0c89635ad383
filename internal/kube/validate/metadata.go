package validate

import (
	"slices"
	"strings"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// objectMeta checks what all kinds share. It names an object that has only a prefix, as the server does first.
func objectMeta(at *place, meta *metav1.ObjectMeta, name textRule, namespaced bool) {
	if meta.Name != "" || meta.GenerateName == "" {
		name(at.child("name"), meta.Name)
	}
	if prefix := meta.GenerateName; prefix != "" {
		const maxPrefix, suffix = 58, "xxxxx"
		generated := prefix[:min(len(prefix), maxPrefix)] + suffix
		before := len(at.verdict.found)
		// A prefix must be a name itself, but for a '-' at its end.
		if len(prefix) > 1 && strings.HasSuffix(prefix, "-") {
			prefix = prefix[:len(prefix)-2] + "x"
		}
		name(at.child("generateName"), prefix)
		if meta.Name == "" && len(at.verdict.found) == before {
			meta.Name = generated
		}
	}
	// The server drops the namespace of a kind that has none, and the client supplies one that is missing.
	if namespaced {
		optional(at.child("namespace"), meta.Namespace, dnsLabel)
	}
	labels(at.child("labels"), meta.Labels)
	annotations(at.child("annotations"), meta.Annotations)
	ownerReferences(at.child("ownerReferences"), meta.OwnerReferences)
	finalizers(at.child("finalizers"), meta.Finalizers)
}

func labels(at *place, entries map[string]string) {
	for _, key := range sortedKeys(entries) {
		entry := at.child(key)
		qualifiedName(entry, key)
		labelValue(entry, entries[key])
	}
}

func annotations(at *place, entries map[string]string) {
	size := 0
	for _, key := range sortedKeys(entries) {
		qualifiedName(at.child(key), strings.ToLower(key))
		size += len(key) + len(entries[key])
	}
	if size > apivalidation.TotalAnnotationSizeLimitB {
		at.refuse("hold %d bytes, but may hold at most %d", size, apivalidation.TotalAnnotationSizeLimitB)
	}
}

func ownerReferences(at *place, owners []metav1.OwnerReference) {
	controller := -1
	for i, owner := range owners {
		entry := at.index(i)
		if version, _ := schema.ParseGroupVersion(owner.APIVersion); version.Version == "" {
			entry.child("apiVersion").refuse("must be VERSION or GROUP/VERSION")
		}
		entry.child("kind").require(owner.Kind != "")
		entry.child("name").require(owner.Name != "")
		entry.child("uid").require(owner.UID != "")
		if owner.APIVersion == "v1" && owner.Kind == "Event" {
			entry.child("kind").refuse("cannot be Event")
		}
		if owner.Controller == nil || !*owner.Controller {
			continue
		}
		// The server drops a repeated owner.
		if controller >= 0 && owners[controller].String() != owner.String() {
			entry.child("controller").conflict(at.index(controller).child("controller"), "may be true for one owner only")
		}
		controller = i
	}
}

func finalizers(at *place, names []string) {
	for i, name := range names {
		qualifiedName(at.index(i), name)
	}
	orphan := slices.Index(names, metav1.FinalizerOrphanDependents)
	foreground := slices.Index(names, metav1.FinalizerDeleteDependents)
	if orphan >= 0 && foreground >= 0 {
		at.index(orphan).conflict(at.index(foreground), "cannot be orphan beside foregroundDeletion")
	}
}

// prefixedFinalizers is what most built-in kinds demand beyond [finalizers].
func prefixedFinalizers(at *place, names []string) {
	standard := []string{"kubernetes", metav1.FinalizerOrphanDependents, metav1.FinalizerDeleteDependents}
	for i, name := range names {
		if name != "" && !strings.Contains(name, "/") && !slices.Contains(standard, name) {
			at.index(i).refuse("%s needs a prefix such as example.com/", quote(name))
		}
	}
}

// labelSelector accepts nil.
func labelSelector(at *place, selector *metav1.LabelSelector) {
	if selector == nil {
		return
	}
	labels(at.child("matchLabels"), selector.MatchLabels)
	for i, expression := range selector.MatchExpressions {
		entry := at.child("matchExpressions").index(i)
		operator, values := entry.child("operator"), entry.child("values")
		qualifiedName(entry.child("key"), expression.Key)
		oneOf(operator, expression.Operator, "In", "NotIn", "Exists", "DoesNotExist")
		switch expression.Operator {
		case "In", "NotIn":
			if len(expression.Values) == 0 {
				values.conflict(operator, "is required with the operator %s", expression.Operator)
			}
		case "Exists", "DoesNotExist":
			if len(expression.Values) > 0 {
				values.conflict(operator, "must be empty with the operator %s", expression.Operator)
			}
		}
		for j, value := range expression.Values {
			labelValue(values.index(j), value)
		}
	}
}
