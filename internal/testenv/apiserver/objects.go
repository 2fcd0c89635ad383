package apiserver

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"
)

// Create stores one object, given as YAML or JSON, under strict field validation.
// It creates the object's namespace if need be; an object that names none goes in "default".
func (s *Server) Create(ctx context.Context, manifest []byte) error {
	return s.create(ctx, manifest, nil)
}

// Validate returns the server's objection to creating an object. It stores only the namespace,
// so no webhook or API service is ever registered for the server to call.
func (s *Server) Validate(ctx context.Context, manifest []byte) error {
	// Storage is consulted after validation, so an object that exists already was found valid.
	return ignoreExisting(s.create(ctx, manifest, []string{metav1.DryRunAll}))
}

// InstallCRD creates a CustomResourceDefinition and waits until it is established and each version is served.
func (s *Server) InstallCRD(ctx context.Context, manifest []byte) error {
	var crd struct {
		Spec struct {
			Group    string
			Names    struct{ Kind string }
			Versions []struct {
				Name   string
				Served bool
			}
		}
	}
	if err := yaml.Unmarshal(manifest, &crd); err != nil {
		return err
	}
	if err := s.Create(ctx, manifest); err != nil {
		return err
	}
	return s.await(ctx, func(ctx context.Context) error {
		for _, version := range crd.Spec.Versions {
			// Discovery lists only established definitions.
			kind := schema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind}
			if _, err := s.Resource(ctx, kind); err != nil && version.Served {
				return err
			}
		}
		return nil
	})
}

func (s *Server) create(ctx context.Context, manifest []byte, dryRun []string) error {
	object := &unstructured.Unstructured{}
	if err := yaml.UnmarshalStrict(manifest, object); err != nil {
		return err
	}
	kind := object.GroupVersionKind()
	resource, err := s.Resource(ctx, kind)
	if err != nil {
		return err
	}
	namespace := ""
	if resource.Namespaced {
		namespace = object.GetNamespace()
		if namespace == "" {
			namespace = metav1.NamespaceDefault
		}
		err := s.Create(ctx, fmt.Appendf(nil, "{apiVersion: v1, kind: Namespace, metadata: {name: %q}}", namespace))
		if ignoreExisting(err) != nil {
			return err
		}
	}
	client, err := dynamic.NewForConfig(s.Config)
	if err != nil {
		return err
	}
	_, err = client.Resource(kind.GroupVersion().WithResource(resource.Name)).Namespace(namespace).
		Create(ctx, object, metav1.CreateOptions{DryRun: dryRun, FieldValidation: metav1.FieldValidationStrict})
	return err
}

func ignoreExisting(err error) error {
	if apierrors.IsAlreadyExists(err) {
		return nil
	}
	return err
}
