// Package objectref finds the rendered objects that a user means by KIND/NAME or KIND/NAMESPACE/NAME.
package objectref

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"fleetgen/internal/kube/manifest"
)

// Ref is what the user typed. Each part is a glob; Kind may end in .GROUP; an empty Namespace is any.
type Ref struct{ Kind, Namespace, Name string }

// Parse reads KIND/NAME or KIND/NAMESPACE/NAME.
func Parse(text string) (Ref, error) {
	parts := strings.Split(text, "/")
	if len(parts) < 2 || len(parts) > 3 || slices.Contains(parts, "") {
		return Ref{}, fmt.Errorf("%q names no object: want KIND/NAME or KIND/NAMESPACE/NAME, as in Deployment/chat", text)
	}
	for _, part := range parts {
		if !doublestar.ValidatePattern(part) {
			return Ref{}, fmt.Errorf("%q has a malformed glob: %q", text, part)
		}
	}
	ref := Ref{Kind: parts[0], Name: parts[len(parts)-1]}
	if len(parts) == 3 {
		ref.Namespace = parts[1]
	}
	return ref, nil
}

func (r Ref) String() string {
	return manifest.ID{Kind: r.Kind, Namespace: r.Namespace, Name: r.Name}.String()
}

// IsGlob reports whether the reference asks for any number of objects.
func (r Ref) IsGlob() bool { return isGlob(r.String()) }

func isGlob(text string) bool { return strings.ContainsAny(text, "*?[{") }

// A reading is one way to compare what was typed. The loose one is tried only if the strict one finds nothing.
type reading bool

const (
	strict reading = false
	loose  reading = true // any case, plurals and kubectl's short names
)

func (how reading) text(pattern, text string) bool {
	if how == loose {
		pattern, text = strings.ToLower(pattern), strings.ToLower(text)
	}
	return pattern == text || isGlob(pattern) && doublestar.MatchUnvalidated(pattern, text)
}

func (how reading) kind(pattern string, id manifest.ID) bool {
	kind, group, grouped := strings.Cut(pattern, ".")
	if grouped && !how.text(group, GroupName(id)) {
		return false
	}
	return how.text(kind, id.Kind) ||
		how == loose && (how.text(kind, Plural(id.Kind)) || shortFor(strings.ToLower(kind)) == id.Kind)
}

// GroupName is an object's API group as a [Ref] writes it after the kind.
func GroupName(id manifest.ID) string {
	if id.Group == "" {
		return "core"
	}
	return id.Group
}

// Plural is the English plural of a kind, in its own case.
func Plural(kind string) string {
	switch stem, endsInY := strings.CutSuffix(kind, "y"); {
	case endsInY && strings.TrimRight(stem, "aeiou") == stem:
		return stem + "ies"
	case strings.HasSuffix(kind, "s"), strings.HasSuffix(kind, "x"),
		strings.HasSuffix(kind, "ch"), strings.HasSuffix(kind, "sh"):
		return kind + "es"
	}
	return kind + "s"
}

func shortFor(name string) (kind string) {
	switch name {
	case "app", "apps":
		return "Application"
	case "cj":
		return "CronJob"
	case "cm":
		return "ConfigMap"
	case "crd", "crds":
		return "CustomResourceDefinition"
	case "deploy":
		return "Deployment"
	case "ds":
		return "DaemonSet"
	case "hpa":
		return "HorizontalPodAutoscaler"
	case "ing":
		return "Ingress"
	case "netpol":
		return "NetworkPolicy"
	case "ns":
		return "Namespace"
	case "pdb":
		return "PodDisruptionBudget"
	case "pvc":
		return "PersistentVolumeClaim"
	case "sa":
		return "ServiceAccount"
	case "sts":
		return "StatefulSet"
	case "svc":
		return "Service"
	}
	return ""
}
