package factor

import (
	"fmt"
	"maps"
	"regexp"
	"strings"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
)

// object is a source object on its way into a collection.
type object struct {
	manifest.Object // its Fields lack what the app's settings give; its ID is the source's
	source          map[string]manifest.Value
	origin          Origin
	leaf            tree.ID
	key             string
	isOwnNamespace  bool // it is the Namespace that `finish.namespace` names
	forced          bool // into `resources`
}

// contentHash is what Kustomize appends to the names of generated objects.
var contentHash = regexp.MustCompile(`\b-[2456789bcdfghkmt]{10}$`)

// HasHashedName reports whether an object is named as Kustomize's generators name them.
func HasHashedName(id manifest.ID) bool {
	return id.Group == "" && (id.Kind == "ConfigMap" || id.Kind == "Secret") && contentHash.MatchString(id.Name)
}

// stem is the part of an object's name that is the same in every instance.
func (o object) stem() string {
	if HasHashedName(o.ID) {
		return contentHash.ReplaceAllString(o.ID.Name, "")
	}
	return o.ID.Name
}

// keySchemes are the ways to make a key, the simplest first.
var keySchemes = []func(object) string{
	object.stem,
	func(o object) string { return o.ID.Kind + "/" + o.ID.Name },
	func(o object) string { return o.ID.Namespace + "/" + o.ID.Name },
	func(o object) string { return o.ID.String() },
	func(o object) string {
		return strings.Join([]string{o.ID.Group, o.ID.Kind, o.ID.Namespace, o.ID.Name}, "/")
	},
}

// assignKeys gives the objects of one app and collection the simplest keys that tell them apart.
func assignKeys(objects []object) error {
	type place struct {
		leaf tree.ID
		key  string
	}
	// All instances move to the next scheme together, so that their objects still match.
	scheme := map[string]int{}
	for {
		taken := map[place]object{}
		clashes := map[string]object{}
		for i, it := range objects {
			objects[i].key = keySchemes[scheme[it.stem()]](it)
			if it.isOwnNamespace {
				objects[i].key = namespaceMark
			}
			at := place{it.leaf, objects[i].key}
			if other, clash := taken[at]; clash {
				clashes[it.stem()] = it
				clashes[other.stem()] = other
			}
			taken[at] = it
		}
		if len(clashes) == 0 {
			return nil
		}
		for stem, it := range clashes {
			scheme[stem]++
			if scheme[stem] == len(keySchemes) {
				return fmt.Errorf("%s has %s twice", it.leaf, it.ID)
			}
		}
	}
}

// body returns the fields that the collection does not supply.
func (o object) body(home *collection) map[string]manifest.Value {
	fields := maps.Clone(o.Fields)
	if home.object != nil {
		delete(fields, "apiVersion")
		delete(fields, "kind")
	}
	keyGivesName := o.key == o.ID.Name || o.key == namespaceMark
	if metadata, isMap := fields["metadata"].(map[string]manifest.Value); isMap && keyGivesName {
		metadata = maps.Clone(metadata)
		delete(metadata, "name")
		fields["metadata"] = metadata
	}
	return fields
}
