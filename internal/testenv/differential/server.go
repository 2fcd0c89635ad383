package differential

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/testenv/apiserver"
)

// dryRunGroups hold the kinds that would change how the server treats other objects, or make it call out.
var dryRunGroups = []string{
	"admissionregistration.k8s.io", "apiextensions.k8s.io", "apiregistration.k8s.io", "flowcontrol.apiserver.k8s.io",
	"scheduling.k8s.io",
}

// creator creates objects of one kind, one at a time.
type creator struct {
	client   *rest.RESTClient
	version  schema.GroupVersion
	resource metav1.APIResource
	// namespace is for objects that name none. It is the kind's own, so a quota or limit range affects no other.
	namespace string
}

func newCreator(ctx context.Context, server *apiserver.Server, object manifest.Object) (creator, error) {
	kind := schema.FromAPIVersionAndKind(manifest.TextAt(object.Fields, "apiVersion"), object.ID.Kind)
	resource, err := server.Resource(ctx, kind)
	if err != nil {
		return creator{}, err
	}
	config := dynamic.ConfigFor(server.Config)
	config.WarningHandler = rest.NoWarnings{}
	client, err := rest.UnversionedRESTClientFor(config)
	if err != nil {
		return creator{}, err
	}
	namespace := "mutants-" + strings.ToLower(kind.Kind)
	err = server.Create(ctx, fmt.Appendf(nil, "{apiVersion: v1, kind: Namespace, metadata: {name: %s}}", namespace))
	if apierrors.IsAlreadyExists(err) {
		err = nil
	}
	return creator{client, kind.GroupVersion(), resource, namespace}, err
}

// create deletes what it made, which frees the name, node ports and addresses.
func (c creator) create(ctx context.Context, object manifest.Object) (answer Answer, err error) {
	collection := apiserver.Path(c.version)
	if c.resource.Namespaced {
		collection = path.Join(collection, "namespaces", cmp.Or(object.ID.Namespace, c.namespace))
	}
	collection = path.Join(collection, c.resource.Name)
	request := c.client.Post().AbsPath(collection).Param("fieldValidation", metav1.FieldValidationStrict)
	dryRun := slices.Contains(dryRunGroups, c.version.Group)
	if dryRun {
		request.Param("dryRun", metav1.DryRunAll)
	}
	result := request.Body([]byte(asJSON(object.Fields))).Do(ctx)
	for _, warning := range result.Warnings() {
		answer.Warnings = append(answer.Warnings, warning.Text)
	}
	var status apierrors.APIStatus
	switch err := result.Error(); {
	case apierrors.IsAlreadyExists(err):
		return answer, nil // a Namespace, which no controller finishes deleting; storage is asked last, so it was valid
	case errors.As(err, &status):
		answer.Refusal = err
		return answer, nil
	case err != nil && strings.Contains(err.Error(), "INTERNAL_ERROR; received from peer"):
		// The handler panicked, as it does on an indexed Job without completions. net/http hides the error type.
		answer.Refusal = err
		return answer, nil
	case err != nil || dryRun:
		return answer, err
	}
	answer.Stored, _ = result.Raw()
	var created metav1.PartialObjectMetadata
	if err := json.Unmarshal(answer.Stored, &created); err != nil {
		return answer, err
	}
	return answer, c.remove(ctx, path.Join(collection, created.Name), len(created.Finalizers) > 0)
}

func (c creator) remove(ctx context.Context, address string, hasFinalizers bool) error {
	if hasFinalizers {
		patch := c.client.Patch(types.MergePatchType).AbsPath(address).Body([]byte(`{"metadata":{"finalizers":null}}`))
		if err := patch.Do(ctx).Error(); err != nil {
			return err
		}
	}
	return c.client.Delete().AbsPath(address).
		Param("gracePeriodSeconds", "0").Param("propagationPolicy", "Background").Do(ctx).Error()
}
