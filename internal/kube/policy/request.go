package policy

import (
	"iter"
	"maps"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	plugin "k8s.io/apiserver/pkg/admission/plugin/cel"

	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
)

type fields = map[string]manifest.Value

// Cluster lists the objects of a kind that are known to be in a cluster. Their IDs have the namespaces they end up in.
type Cluster func(group, kind string) iter.Seq[manifest.Object]

// Leaf is what a policy in a file sees as `fleet`.
type Leaf struct {
	App, Env, Cluster string
	Labels            map[string]string // nil if they are not known
}

// Request is the creation of an object. It keeps what several policies need, and is not safe for concurrent use.
type Request struct {
	// HoldsSecrets says that the object may, although its kind and its fields do not show it.
	HoldsSecrets bool

	object  manifest.Object
	cluster Cluster
	leaf    Leaf

	version    string
	resource   string // for a custom kind whose CRD is not in the cluster, a guess
	guessed    bool
	builtIn    bool
	namespaced bool

	names fields // CEL's variables, once they are needed
}

// NewRequest takes an object whose ID has the namespace that it ends up in, if that is known.
func NewRequest(object manifest.Object, cluster Cluster, leaf Leaf) *Request {
	r := &Request{object: object, cluster: cluster, leaf: leaf}
	version, _ := schema.ParseGroupVersion(manifest.TextAt(object.Fields, "apiVersion"))
	r.version = version.Version
	_, r.builtIn = kinds.ClusterScoped(object.ID.Group, object.ID.Kind)
	resource, namespaced, guessed := cluster.resourceOf(object.ID.Group, object.ID.Kind)
	r.Define(resource, namespaced)
	r.guessed = guessed
	return r
}

// Define gives what the object's CRD says, for one that the cluster does not list. Call it before any policy.
func (r *Request) Define(resource string, namespaced bool) {
	r.resource = resource
	r.namespaced = namespaced
	r.guessed = false
	if !namespaced {
		r.object.ID.Namespace = ""
	}
}

func (c Cluster) resourceOf(group, kind string) (resource string, namespaced, guessed bool) {
	if clusterScoped, builtIn := kinds.ClusterScoped(group, kind); builtIn {
		return plural(kind), !clusterScoped, false
	}
	for crd := range c("apiextensions.k8s.io", "CustomResourceDefinition") {
		spec := crd.Fields["spec"]
		if manifest.TextAt(spec, "group") == group && manifest.TextAt(spec, "names", "kind") == kind {
			return manifest.TextAt(spec, "names", "plural"), manifest.TextAt(spec, "scope") != "Cluster", false
		}
	}
	return plural(kind), true, true
}

// plural is right for every built-in kind. Unlike apimachinery's guess, it is also right for Gateway and Mesh.
func plural(kind string) string {
	name := strings.ToLower(kind)
	endsIn := func(suffix string) bool { return strings.HasSuffix(name, suffix) }
	switch {
	case name == "endpoints":
		return name
	case endsIn("s"), endsIn("x"), endsIn("ch"), endsIn("sh"):
		return name + "es"
	case endsIn("y") && !endsIn("ay") && !endsIn("ey") && !endsIn("oy"):
		return strings.TrimSuffix(name, "y") + "ies"
	}
	return name + "s"
}

func (r *Request) isNamespace() bool {
	return r.object.ID.Group == "" && r.object.ID.Kind == "Namespace"
}

// Namespace finds a Namespace by its name.
func (c Cluster) Namespace(name string) (manifest.Object, bool) {
	for namespace := range c("", "Namespace") {
		if namespace.ID.Name == name && name != "" {
			return namespace, true
		}
	}
	return manifest.Object{}, false
}

// variables returns what expressions see, in a map that the caller may change.
func (r *Request) variables(params manifest.Value) fields {
	if r.names == nil {
		r.names = fields{
			plugin.ObjectVarName:                    admitted(r.object, r.namespaced),
			plugin.OldObjectVarName:                 nil,
			plugin.RequestVarName:                   r.requestVariable(),
			plugin.NamespaceVarName:                 r.namespaceVariable(),
			plugin.AuthorizerVarName:                NeedsAuthorizer.value(),
			plugin.RequestResourceAuthorizerVarName: NeedsAuthorizer.value(),
			fleetVariable:                           r.leaf.variable(),
		}
	}
	names := maps.Clone(r.names)
	names[plugin.ParamsVarName] = params
	return names
}

func (r *Request) requestVariable() fields {
	id := r.object.ID
	kind := fields{"group": id.Group, "version": r.version, "kind": id.Kind}
	resource := fields{"group": id.Group, "version": r.version, "resource": r.resource}
	request := fields{
		"kind": kind, "requestKind": kind, "resource": resource, "requestResource": resource,
		"name": id.Name, "operation": "CREATE", "dryRun": false,
		"userInfo": NeedsUser.value(), "options": NeedsUser.value(),
	}
	if id.Name == "" {
		request["name"] = NeedsAssigned.value()
	}
	switch {
	case r.isNamespace():
		request["namespace"] = id.Name
	case id.Namespace != "":
		request["namespace"] = id.Namespace
	case r.namespaced:
		request["namespace"] = NeedsNamespace.value()
	}
	return request
}

func (r *Request) namespaceVariable() manifest.Value {
	if !r.namespaced {
		return nil
	}
	if namespace, rendered := r.cluster.Namespace(r.object.ID.Namespace); rendered {
		return admitted(namespace, false)
	}
	return NeedsNamespace.value()
}

func (l Leaf) variable() fields {
	leaf := fields{"app": l.App, "env": l.Env, "cluster": l.Cluster, "labels": l.Labels}
	if l.Labels == nil {
		leaf["labels"] = NeedsLabels.value()
	}
	return leaf
}
