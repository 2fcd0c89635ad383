package lint

import (
	"fmt"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// referenceField is a place in a pod's spec that names another object.
type referenceField struct {
	path       fieldpath.Path
	kind, name string // name is the key that holds it
}

var referenceFields = listReferenceFields()

func listReferenceFields() []referenceField {
	each := func(path fieldpath.Path, key string) fieldpath.Path {
		return below(path, key).Child(fieldpath.Step{Kind: fieldpath.Every})
	}
	volume := each(below(nil, "spec"), "volumes")
	projected := each(below(volume, "projected"), "sources")
	fields := []referenceField{
		{below(volume, "configMap"), configMapKind, "name"},
		{below(volume, "secret"), secretKind, "secretName"},
		{below(volume, "persistentVolumeClaim"), claimKind, "claimName"},
		{below(projected, "configMap"), configMapKind, "name"},
		{below(projected, "secret"), secretKind, "name"},
	}
	for _, list := range []string{"initContainers", "containers"} {
		container := each(below(nil, "spec"), list)
		fields = append(fields,
			referenceField{below(each(container, "envFrom"), "configMapRef"), configMapKind, "name"},
			referenceField{below(each(container, "envFrom"), "secretRef"), secretKind, "name"},
			referenceField{below(each(container, "env"), "valueFrom", "configMapKeyRef"), configMapKind, "name"},
			referenceField{below(each(container, "env"), "valueFrom", "secretKeyRef"), secretKind, "name"})
	}
	return fields
}

func danglingReferences(o *object, c *cluster) (flaws []flaw) {
	pod, podPath := o.pod()
	if pod == nil {
		return nil
	}
	for _, field := range referenceFields {
		references, _ := field.path.Lookup(pod)
		for _, reference := range references {
			name := manifest.TextAt(reference.Value, field.name)
			path := slices.Concat(podPath, reference.Path)
			if name == "" || manifest.At(reference.Value, "optional") == true || isClaimedVolume(o, pod, reference.Path) {
				continue
			}
			candidates := c.beside(o, "", field.kind)
			targets := slices.DeleteFunc(slices.Clone(candidates), func(other *object) bool { return other.ID.Name != name })
			found := missingKeys(o, reference.Value, path, targets)
			if len(targets) == 0 {
				found = []flaw{{
					field:   below(path, field.name),
					message: fmt.Sprintf("%s needs %s/%s, which nothing makes in its namespace", o, field.kind, name),
					remedy: lookalike(c, field.kind, name, candidates) +
						"Add it, or correct the name. " +
						fmt.Sprintf("If it is made elsewhere, say `// lint:external %s/%s`.", field.kind, name),
				}}
			}
			if len(found) > 0 && !c.madeElsewhere(o, field.kind, name) {
				flaws = append(flaws, found...)
			}
		}
	}
	return flaws
}

// isClaimedVolume reports whether a StatefulSet's claim template takes the place of the volume that path leads into.
func isClaimedVolume(o *object, pod manifest.Value, path fieldpath.Path) bool {
	if path[1].Key != "volumes" {
		return false
	}
	volume := manifest.ListAt(pod, "spec", "volumes")[path[2].Index]
	templates := manifest.ListAt(o.Fields, "spec", "volumeClaimTemplates")
	return slices.ContainsFunc(templates, func(template manifest.Value) bool {
		return manifest.TextAt(template, "metadata", "name") == manifest.TextAt(volume, "name")
	})
}

func lookalike(c *cluster, kind, name string, beside []*object) string {
	for _, other := range c.byKind[kind] {
		if other.ID.Name == name && other.namespace != "" {
			return fmt.Sprintf("There is one in the namespace %s. ", other.namespace)
		}
	}
	names := make([]string, len(beside))
	for i, other := range beside {
		names[i] = other.ID.Name
	}
	return didYouMean(name, names)
}

func didYouMean(typed string, candidates []string) string {
	if meant, found := problem.Typo(typed, candidates); found {
		return fmt.Sprintf("Did you mean %q? ", meant)
	}
	return ""
}

// missingKeys passes over a target without data: that is one which a controller fills.
func missingKeys(o *object, reference manifest.Value, path fieldpath.Path, targets []*object) (flaws []flaw) {
	var keys []string
	for _, target := range targets {
		var own []string
		for _, field := range []string{"data", "stringData", "binaryData"} {
			own = append(own, manifest.Keys(manifest.MapAt(target.Fields, field))...)
		}
		if len(own) == 0 {
			return nil
		}
		keys = append(keys, own...)
	}
	check := func(holder manifest.Value, path fieldpath.Path) {
		if key := manifest.TextAt(holder, "key"); key != "" && len(keys) > 0 && !slices.Contains(keys, key) {
			flaws = append(flaws, flaw{
				field:   below(path, "key"),
				message: fmt.Sprintf("%s needs the key %q, which %s lacks", o, key, targets[0]),
				remedy:  didYouMean(key, keys) + "Add the key, or correct its name.",
			})
		}
	}
	check(reference, path)
	for i, item := range manifest.ListAt(reference, "items") {
		check(item, entryOf(below(path, "items"), i))
	}
	return flaws
}
