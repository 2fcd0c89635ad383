// Package application makes an Application from an ApplicationSet's template and one row of parameters.
package application

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/appset/shape"
	"fleetgen/internal/appset/tmpl"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

type fields = map[string]manifest.Value

// Template makes the Applications of one top-level generator. It is safe for concurrent use.
type Template struct {
	// Warnings name the unknown fields that were dropped, and required ones that are missing.
	Warnings []string

	engine    *tmpl.Engine
	shape     *shape.Shape
	template  fields
	patch     string
	namespace string
	preserve  bool
}

// NewTemplate takes the set's spec (template, templatePatch and syncPolicy are read), the set's namespace,
// and the generator's own template, or nil.
func NewTemplate(
	engine *tmpl.Engine, spec manifest.Value, namespace string, override manifest.Value,
) (*Template, error) {
	t := &Template{engine: engine, shape: applicationShape(), namespace: namespace}
	var err error
	t.patch, err = optional[string](spec, shape.String, "templatePatch")
	if err != nil {
		return nil, err
	}
	t.preserve, err = optional[bool](spec, shape.Boolean, "syncPolicy", "preserveResourcesOnDeletion")
	if err != nil {
		return nil, err
	}
	if manifest.At(spec, "template") == nil {
		return nil, errors.New("spec.template is missing")
	}
	var d decoder
	template, err := d.decode(manifest.At(spec, "template"), t.shape, "template")
	if err != nil {
		return nil, err
	}
	if override != nil {
		override, err = d.decode(override, t.shape, overridePath)
		if err != nil {
			return nil, err
		}
		if err := checkOverride(override); err != nil {
			return nil, err
		}
	}
	t.template = fill(override, template, t.shape).(fields)
	t.Warnings = d.unknown
	for _, path := range slices.Sorted(slices.Values(d.missing)) {
		t.Warnings = append(t.Warnings, path+" is missing; the ApplicationSet CRD requires it, even if empty")
	}
	return t, nil
}

func optional[T any](spec manifest.Value, want shape.Kind, keys ...string) (T, error) {
	value := manifest.At(spec, keys...)
	typed, matches := value.(T)
	if value != nil && !matches {
		return typed, fmt.Errorf("%s must be %s", strings.Join(keys, "."), want)
	}
	return typed, nil
}

// Render makes the normalised Application of one row. An error blocks the whole set. The warnings name unknown
// fields of the patch, and what Kubernetes would refuse. See tmpl.Engine.Leftovers for parameters not filled in.
func (t *Template) Render(row tmpl.Row) (app manifest.Object, warnings []string, err error) {
	value, err := t.engine.Value(t.template, row)
	if err != nil {
		return app, nil, fmt.Errorf("template.%w", err)
	}
	object := omitEmpty(value, t.shape).(fields)
	if metadata := block(object, "metadata"); len(row) > 0 && !t.preserve && metadata["finalizers"] == nil {
		metadata["finalizers"] = []manifest.Value{argocd.Finalizer}
	}
	if t.patch != "" {
		object, warnings, err = t.patched(object, row)
		if err != nil {
			return app, nil, err
		}
	}
	metadata := block(object, "metadata")
	metadata["namespace"] = t.namespace
	if t.namespace == "" {
		delete(metadata, "namespace")
	}
	normalize(block(object, "spec"))
	object["apiVersion"] = argocd.APIVersion
	object["kind"] = argocd.ApplicationKind
	app, _ = manifest.ObjectOf(object)
	return app, append(warnings, refusals(app)...), nil
}

func (t *Template) patched(object fields, row tmpl.Row) (fields, []string, error) {
	text, err := t.engine.String(t.patch, row)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", patchPath, err)
	}
	patch, err := parsePatch(text)
	if err != nil {
		return nil, nil, err
	}
	project := block(object, "spec")["project"]
	merged, err := mergePatch(object, patch, t.shape, patchPath)
	if err != nil {
		return nil, nil, err
	}
	var d decoder
	decoded, err := d.decode(merged, t.shape, patchPath)
	if err != nil {
		return nil, nil, err
	}
	object = omitEmpty(decoded, t.shape).(fields)
	if wanted := manifest.At(patch, "spec", "project"); wanted != nil && wanted != project {
		d.unknown = append(d.unknown, patchPath+".spec.project is ignored: a patch cannot change the project")
	}
	block(object, "spec")["project"] = project
	return object, d.unknown, nil
}

// block returns a map within an object, which it adds if need be.
func block(object fields, key string) fields {
	if object[key] == nil {
		object[key] = fields{}
	}
	return object[key].(fields)
}
