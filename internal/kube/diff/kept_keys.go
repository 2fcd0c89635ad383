package diff

import (
	"slices"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
)

const keptKeyRule = "kept-key"

// isLoss reports whether a difference is one that a comparison with the live object alone would not show:
// a field is gone, outside any list that is compared as a whole.
func isLoss(id manifest.ID, field Field) bool {
	schema := kinds.SchemaOf(id.Group, id.Kind)
	for _, step := range field.Path {
		if step.Kind == fieldpath.Key {
			schema = schema.Field(step.Key)
		} else if len(schema.MergeKeys()) == 0 {
			return false
		}
	}
	return field.Action == Removed
}

// keptKeys finds the keys that go from a Secret's stringData and stay in the cluster. The server moves them to data,
// and an apply removes from data only what it has sent there.
func (c *change) keptKeys() (keys []string) {
	if groupKind(c.latest().ID) != "/Secret" || c.Fate != argocd.Updated || c.old == nil {
		return nil
	}
	if application, _ := c.new.application(); application.ApplyOf(c.new.Object, c.old.Object).Method == argocd.Replace {
		return nil
	}
	return slices.DeleteFunc(manifest.Keys(manifest.MapAt(c.old.Fields, "stringData")), func(key string) bool {
		return manifest.At(c.new.Fields, "stringData", key) != nil || manifest.At(c.new.Fields, "data", key) != nil ||
			manifest.At(c.old.Fields, "data", key) != nil
	})
}
