package diff

import (
	"slices"
	"strings"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
)

const keptKeyRule = "kept-key"

// loss tells a change that only removes fields from any other.
func (c *change) loss() argocd.Loss {
	id := c.new.ID
	isElsewhere := func(field Field) bool { return !overlaps(field.Path, []string{"stringData"}) }
	switch {
	case len(c.fields) == 0 || slices.ContainsFunc(c.fields, func(field Field) bool { return !isLoss(id, field) }):
		return argocd.NoLoss
	case len(c.droppedStringData()) > 0 && !slices.ContainsFunc(c.fields, isElsewhere):
		return argocd.LosesStringData
	case slices.ContainsFunc(c.fields, func(field Field) bool { return isInSelector(id, field) }):
		return argocd.LosesInAtom
	}
	return argocd.LosesFields
}

// isInSelector reports whether a field is part of a built-in kind's selector, which Kubernetes declares atomic.
func isInSelector(id manifest.ID, field Field) bool {
	for _, step := range field.Path[:max(len(field.Path)-1, 0)] {
		if step.Kind == fieldpath.Key && (step.Key == "selector" || strings.HasSuffix(step.Key, "Selector")) {
			return kinds.SchemaOf(id.Group, id.Kind).Known()
		}
	}
	return false
}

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
	if c.Fate != argocd.Updated && c.Reason != argocd.KeyStays || c.old == nil {
		return nil
	}
	if application, _ := c.new.application(); application.ApplyOf(c.new.Object, c.old.Object).Method == argocd.Replace {
		return nil
	}
	return c.droppedStringData()
}

func (c *change) droppedStringData() []string {
	if groupKind(c.new.ID) != "/Secret" {
		return nil
	}
	return slices.DeleteFunc(manifest.Keys(manifest.MapAt(c.old.Fields, "stringData")), func(key string) bool {
		return manifest.At(c.new.Fields, "stringData", key) != nil || manifest.At(c.new.Fields, "data", key) != nil ||
			manifest.At(c.old.Fields, "data", key) != nil
	})
}
