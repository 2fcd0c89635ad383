package validate

import (
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/violation"
)

// Decode reads a value as a type of k8s.io/api, and applies no rules. Unknown fields are violations too,
// but typed is nil only if a known one cannot be read.
func Decode[T any](value manifest.Value) (typed *T, found []violation.Violation) {
	root := newRoot(newestKnown)
	typed = new(T)
	var d decoder
	d.decode(root, value, reflect.ValueOf(typed).Elem(), kinds.Schema{})
	if d.failed {
		typed = nil
	}
	return typed, root.verdict.found
}

// Typed is [Decode] for an object of any kind that [Object] checks.
func Typed(object manifest.Object) (typed metav1.ObjectMetaAccessor, decoded bool) {
	kind, known := kindOf(manifest.TextAt(object.Fields, "apiVersion") + " " + object.ID.Kind)
	if !known {
		return nil, false
	}
	typed = kind.empty()
	var d decoder
	d.decode(newRoot(newestKnown), object.Fields, reflect.ValueOf(typed).Elem(), kinds.Schema{})
	return typed, !d.failed
}
