// Package custom judges custom resources by their CRDs, with the libraries that the API server itself uses.
package custom

import (
	"errors"
	"path"
	"sync"

	"fleetgen/internal/kube/manifest"
)

// Definition is what a CRD says of its kind.
type Definition struct {
	Name   string // as in backups.example.com
	Plural string
	Served []string // versions

	spec    manifest.Value
	schemas map[string]func() (*Schema, error) // by served version
}

// Definitions makes equal CRDs one Definition, so that a schema is compiled once however many clusters have it.
// The zero value is ready, and safe for concurrent use.
type Definitions struct {
	mutex  sync.Mutex
	byName map[string][]*Definition
}

// Defines returns the group and kind that an object defines, if it is a CRD.
func Defines(object manifest.Object) (group, kind string, isCRD bool) {
	spec := object.Fields["spec"]
	isCRD = object.ID.Kind == "CustomResourceDefinition" && object.Fields["apiVersion"] == "apiextensions.k8s.io/v1"
	return manifest.TextAt(spec, "group"), manifest.TextAt(spec, "names", "kind"), isCRD
}

// Of takes a CRD's spec. It compiles nothing yet.
func (all *Definitions) Of(spec manifest.Value) *Definition {
	plural := manifest.TextAt(spec, "names", "plural")
	name := plural + "." + manifest.TextAt(spec, "group")
	all.mutex.Lock()
	defer all.mutex.Unlock()
	for _, known := range all.byName[name] {
		if manifest.Equal(known.spec, spec) {
			return known
		}
	}
	d := &Definition{Name: name, Plural: plural, spec: spec, schemas: map[string]func() (*Schema, error){}}
	for _, version := range manifest.ListAt(spec, "versions") {
		if manifest.At(version, "served") == true {
			versionName := manifest.TextAt(version, "name")
			d.Served = append(d.Served, versionName)
			d.schemas[versionName] = sync.OnceValues(func() (*Schema, error) { return compile(d, version) })
		}
	}
	if all.byName == nil {
		all.byName = map[string][]*Definition{}
	}
	all.byName[name] = append(all.byName[name], d)
	return d
}

// Spec returns what [Definitions.Of] was given.
func (d *Definition) Spec() manifest.Value { return d.spec }

// Namespaced reports whether the kind's objects live in a namespace.
func (d *Definition) Namespaced() bool { return manifest.TextAt(d.spec, "scope") != "Cluster" }

// ErrUnserved says that a CRD lacks an object's version, or does not serve it.
var ErrUnserved = errors.New("the version is not served")

// SchemaFor compiles the schema of an object's version, on first use.
// An error other than [ErrUnserved] says what is wrong with the CRD.
func (d *Definition) SchemaFor(object manifest.Object) (*Schema, error) {
	schema, served := d.schemas[path.Base(manifest.TextAt(object.Fields, "apiVersion"))]
	if !served {
		return nil, ErrUnserved
	}
	return schema()
}
