package argocd

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// scenarioEnv is the env of no other test, so drift takes none of their Applications for a deleted leaf.
const scenarioEnv = "drawn"

// drawnLeaf is a leaf of the scenario's fleet.
type drawnLeaf struct {
	app, folder string // its first and last directory
	cluster     string
	namespace   string
	// namesNamespace puts the namespace in each object. Otherwise only the Application has it.
	namesNamespace   bool
	rendersNamespace bool

	prune, uninstall, serverSide bool

	// objects are never empty. A change is about the first.
	objects []drawnObject
}

// drawnObject is a ConfigMap, a Secret or a Service.
type drawnObject struct {
	shape
	name        string
	syncOptions string
	entries     map[string]string // its data, or a Service's selector
	immutable   bool              // for a ConfigMap
	secretType  string
}

// shape is a kind, and the field that holds the entries.
type shape struct{ kind, field string }

var (
	configMapShape  = shape{"ConfigMap", "data"}
	secretShape     = shape{"Secret", "data"}
	textSecretShape = shape{"Secret", "stringData"}
	serviceShape    = shape{"Service", "selector"}
)

func newDrawnObject(s shape, name, syncOptions string) drawnObject {
	object := drawnObject{shape: s, name: name, syncOptions: syncOptions}
	object.entries = map[string]string{"first": "one", "second": "two"}
	if s.kind == "Secret" {
		object.secretType = "Opaque"
	}
	return object
}

func (l drawnLeaf) dir() string { return l.app + "/" + scenarioEnv + "/" + l.folder }

func (l drawnLeaf) application() string { return strings.ReplaceAll(l.dir(), "/", "-") }

func (l drawnLeaf) clone() *drawnLeaf {
	l.objects = slices.Clone(l.objects)
	for i := range l.objects {
		l.objects[i].entries = maps.Clone(l.objects[i].entries)
	}
	return &l
}

func (l drawnLeaf) pkl() string {
	onDelete := "keep"
	if l.uninstall {
		onDelete = "uninstall"
	}
	options := ""
	if l.serverSide {
		options = `"ServerSideApply=true"`
	}
	const settings = `clusterName = %q
argocd { destinationNamespace = %q; onDelete = %q; syncPolicy { prune = %t; syncOptions { %s } } }
`
	text := fmt.Sprintf(settings, l.cluster, l.namespace, onDelete, l.prune, options)
	if l.rendersNamespace {
		text += fmt.Sprintf("namespaces { [%q] {} }\n", l.namespace)
	}
	namespace := ""
	if l.namesNamespace {
		namespace = l.namespace
	}
	for _, collection := range []string{"configMaps", "secrets", "services"} {
		text += collection + " {\n"
		for _, object := range l.objects {
			if strings.EqualFold(object.kind+"s", collection) {
				text += object.pkl(namespace)
			}
		}
		text += "}\n"
	}
	return text
}

func (o drawnObject) pkl(namespace string) string {
	metadata := ""
	if namespace != "" {
		metadata += fmt.Sprintf("namespace = %q\n", namespace)
	}
	if o.syncOptions != "" {
		metadata += fmt.Sprintf("annotations { [\"argocd.argoproj.io/sync-options\"] = %q }\n", o.syncOptions)
	}
	body := o.field + " {\n"
	for _, key := range slices.Sorted(maps.Keys(o.entries)) {
		value := o.entries[key]
		if o.shape == secretShape {
			value = base64.StdEncoding.EncodeToString([]byte(value))
		}
		body += fmt.Sprintf("[%q] = %q\n", key, value)
	}
	body += "}\n"
	switch {
	case o.shape == serviceShape:
		body = `spec { clusterIP = "None"; ports { new { port = 80 } }; ` + body + "}\n"
	case o.secretType != "":
		body += fmt.Sprintf("type = %q\n", o.secretType)
	case o.immutable:
		body += "immutable = true\n"
	}
	return fmt.Sprintf("[%q] {\nmetadata { %s }\n%s}\n", o.name, metadata, body)
}

// wanted is what the leaf asks of the clusters.
func (l drawnLeaf) wanted() snapshot {
	owner := l.application()
	objects := snapshot{applicationAt(owner): {content: applicationContent(
		l.cluster, l.namespace, l.prune, l.uninstall, l.serverSide,
	)}}
	if l.rendersNamespace {
		objects[place{l.cluster, "Namespace", "", l.namespace}] = sighting{owner: owner}
	}
	for _, o := range l.objects {
		at := place{l.cluster, o.kind, l.namespace, o.name}
		objects[at] = sighting{owner: owner, content: objectContent(o.secretType, o.entries)}
	}
	return objects
}
