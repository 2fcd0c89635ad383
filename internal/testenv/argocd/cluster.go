package argocd

import (
	"fmt"
	"sync"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/yaml"

	"fleetgen/internal/testenv/apiserver"
)

// Cluster is one API server, with the controllers that deletion needs.
type Cluster struct {
	// Name is what Argo CD calls it, and its kubeconfig context.
	Name   string
	Server *apiserver.Server

	client    *dynamic.DynamicClient
	resources sync.Map // from schema.GroupVersionKind to the name of its resource
}

// Ref names an object. Namespace is empty for a kind that has none.
type Ref struct{ APIVersion, Kind, Namespace, Name string }

func (r Ref) String() string { return fmt.Sprintf("%s/%s/%s", r.Kind, r.Namespace, r.Name) }

func startCluster(name string) (*Cluster, error) {
	server, err := apiserver.Start()
	if err != nil {
		return nil, err
	}
	config := rest.CopyConfig(server.Config)
	config.WarningHandler = rest.NoWarnings{} // The name of Argo CD's finalizer draws one with each write.
	client, err := dynamic.NewForConfig(config)
	return &Cluster{Name: name, Server: server, client: client}, err
}

func (c *Cluster) resource(t testing.TB, ref Ref) dynamic.ResourceInterface {
	t.Helper()
	kind := schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind)
	name, known := c.resources.Load(kind)
	if !known {
		resource, err := c.Server.Resource(t.Context(), kind)
		check(t, err)
		name = resource.Name
		c.resources.Store(kind, name)
	}
	return c.client.Resource(kind.GroupVersion().WithResource(name.(string))).Namespace(ref.Namespace)
}

// Get returns an object, or nil if there is none. The cluster must know its kind.
func (c *Cluster) Get(t testing.TB, ref Ref) *unstructured.Unstructured {
	t.Helper()
	object, err := c.resource(t, ref).Get(t.Context(), ref.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	}
	check(t, err)
	return object
}

// List returns the objects of ref's kind in ref's namespace, or in all if it names none.
func (c *Cluster) List(t testing.TB, ref Ref) []unstructured.Unstructured {
	t.Helper()
	list, err := c.resource(t, ref).List(t.Context(), metav1.ListOptions{})
	check(t, err)
	return list.Items
}

// Create stores one object, given as YAML, and its namespace if need be.
func (c *Cluster) Create(t testing.TB, manifest string) {
	t.Helper()
	check(t, c.Server.Create(t.Context(), []byte(manifest)))
}

// Patch merges YAML into an object, or into a subresource such as "status".
func (c *Cluster) Patch(t testing.TB, ref Ref, patch string, subresource ...string) {
	t.Helper()
	check(t, c.patch(t, ref, patch, subresource...))
}

func (c *Cluster) patch(t testing.TB, ref Ref, patch string, subresource ...string) error {
	t.Helper()
	data, err := yaml.YAMLToJSON([]byte(patch))
	if err != nil {
		return err
	}
	_, err = c.resource(t, ref).
		Patch(t.Context(), ref.Name, types.MergePatchType, data, metav1.PatchOptions{}, subresource...)
	return err
}

// Delete asks for an object's deletion, and does not wait for it.
func (c *Cluster) Delete(t testing.TB, ref Ref) {
	t.Helper()
	check(t, c.resource(t, ref).Delete(t.Context(), ref.Name, metav1.DeleteOptions{}))
}
