package importyaml

import (
	"fmt"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
)

// Mismatch is the error for modules that render, but not what their source holds.
type Mismatch struct {
	*diff.Result        // from the source to the render
	Reason       string // and what to do; may span lines
}

func (m *Mismatch) Error() string {
	return "the render differs from the source in " + problem.Count(len(m.Objects), "object", "objects")
}

// compare sets the objects of every leaf against its render. An Application is not one of them.
func (m *Manifests) compare(rendered *render.Render) (*diff.Result, error) {
	renders := map[tree.ID]render.Leaf{}
	for _, leaf := range rendered.Leaves {
		renders[leaf.ID] = leaf
	}
	result := &diff.Result{}
	for _, id := range m.Leaves {
		result.Owners = append(result.Owners, id.String())
		record := func(file string, before, after *manifest.Object) {
			if object, differs := diff.CompareObjects(before, after); differs {
				object.Owner = id.String()
				object.File = file
				result.Objects = append(result.Objects, object)
			}
		}
		unseen := map[manifest.ID]*manifest.Object{}
		sources := map[manifest.ID]sourced{}
		for _, object := range m.objects[id] {
			unseen[object.ID] = &object.Object
			sources[object.ID] = object
		}
		for _, file := range renders[id].Files {
			if file.Path == renders[id].Application.File || !manifest.IsManifestFile(file.Path) {
				continue
			}
			objects, err := manifest.Parse(file.Data)
			if err != nil {
				return nil, fmt.Errorf("cannot read the render's %s: %w", file.Path, err)
			}
			for _, object := range objects {
				if source := sources[object.ID]; !keepsEncryption(source, file.Data) {
					return nil, source.problem("%s does not keep its text in the render, so SOPS could not open it", object.ID).
						WithHint("Leave the file out with --exclude GLOB.")
				}
				record(file.Path, unseen[object.ID], &object)
				delete(unseen, object.ID)
			}
		}
		for _, object := range m.objects[id] {
			record("", unseen[object.ID], nil)
		}
	}
	return result, nil
}

// onlyAdds reports whether the render has all that the source has of an object, which may be nothing.
func onlyAdds(object diff.Object) bool {
	return object.Action == diff.Added || object.Action == diff.Changed &&
		!slices.ContainsFunc(object.Fields, func(field diff.Field) bool { return field.Action != diff.Added })
}
