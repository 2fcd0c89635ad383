// Package validate gives kube-apiserver's verdict on an object of a built-in kind, without a server.
package validate

import (
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/violation"
)

// Options describe the cluster. The zero value is one that runs [DefaultVersion] with its default settings.
type Options struct {
	Version Version
	// APIVersions are served whatever the version says. Each is GROUP/VERSION or GROUP/VERSION/KIND.
	APIVersions []string
}

// Object returns the reasons for which the server would refuse to create an object.
// checked is false for a custom resource, for an object that SOPS has encrypted, and for the rare kinds and
// the alpha and beta versions that have no types here. Of those last, the metadata is still judged.
// Whether the cluster serves the kind at all is for [Unserved] to say.
func Object(object manifest.Object, options Options) (found []violation.Violation, checked bool) {
	apiVersion := manifest.TextAt(object.Fields, "apiVersion")
	kind, known := kindOf(apiVersion + " " + object.ID.Kind)
	clusterScoped, builtIn := kinds.ClusterScoped(object.ID.Group, object.ID.Kind)
	if !builtIn || manifest.MapAt(object.Fields, "sops") != nil {
		return nil, false
	}
	if !known {
		return metadataOnly(object, pathSegment, !clusterScoped), false
	}
	schema := kinds.SchemaOf(object.ID.Group, object.ID.Kind)
	if apiVersion == "autoscaling/v1" {
		schema = kinds.Schema{} // it describes v2
	}
	root, typed := newRoot(options.Version), kind.empty()
	var d decoder
	d.decode(root, object.Fields, reflect.ValueOf(typed).Elem(), schema)
	if d.failed {
		return root.verdict.found, true // rules would take the unread fields for missing ones
	}
	meta := typed.GetObjectMeta().(*metav1.ObjectMeta)
	objectMeta(root.child("metadata"), meta, kind.name, !clusterScoped)
	if !kind.bareFinalizers {
		prefixedFinalizers(root.child("metadata", "finalizers"), meta.Finalizers)
	}
	certain := len(root.verdict.found)
	kind.rules(root, typed)
	byRules := slices.DeleteFunc(root.verdict.found[certain:], func(v violation.Violation) bool {
		return slices.ContainsFunc(d.newer, func(owner fieldpath.Path) bool { return isWithin(v.Field, owner) })
	})
	return root.verdict.found[:certain+len(byRules)], true
}

// Metadata is [Object] for the metadata of a custom resource.
func Metadata(object manifest.Object, namespaced bool) []violation.Violation {
	return metadataOnly(object, dnsSubdomain, namespaced)
}

func metadataOnly(object manifest.Object, name textRule, namespaced bool) []violation.Violation {
	at := newRoot(DefaultVersion).child("metadata")
	var meta metav1.ObjectMeta
	var d decoder
	d.decode(at, object.Fields["metadata"], reflect.ValueOf(&meta).Elem(), kinds.Schema{})
	if !d.failed {
		objectMeta(at, &meta, name, namespaced)
	}
	return at.verdict.found
}

func isWithin(path, owner fieldpath.Path) bool {
	return len(path) >= len(owner) && path[:len(owner)].String() == owner.String()
}

// kind says how to judge one version of one kind.
type kind struct {
	empty func() metav1.ObjectMetaAccessor
	name  textRule
	rules func(root *place, object metav1.ObjectMetaAccessor)
	// bareFinalizers is set for the kinds whose finalizers need no prefix.
	bareFinalizers bool
}

// objectOf is a pointer to the Go type of a kind.
type objectOf[T any] interface {
	*T
	metav1.ObjectMetaAccessor
}

// judged makes a kind from the rule for its name and the rules for all but its metadata, which may be nil.
func judged[T any, P objectOf[T]](name textRule, rules func(root *place, object P)) kind {
	return kind{
		empty: func() metav1.ObjectMetaAccessor { return P(new(T)) },
		name:  name,
		rules: func(root *place, object metav1.ObjectMetaAccessor) {
			if rules != nil {
				rules(root, object.(P))
			}
		},
	}
}

func (k kind) withBareFinalizers() kind {
	k.bareFinalizers = true
	return k
}

func kindOf(versionAndKind string) (kind, bool) {
	if k, known := workloadKinds[versionAndKind]; known {
		return k, true
	}
	k, known := otherKinds[versionAndKind]
	return k, known
}
