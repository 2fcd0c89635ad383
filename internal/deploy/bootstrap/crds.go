package bootstrap

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/manifest"
)

const (
	establishTimeout = time.Minute
	pollInterval     = 100 * time.Millisecond
)

// definitions is the resources that a run's CRDs bring.
type definitions []client.Resource

func definedBy(steps []*Step) (defined definitions) {
	for _, step := range steps {
		if !argocd.IsCRD(step.object.ID) || phaseOf(step.object) == later {
			continue
		}
		spec := step.object.Fields["spec"]
		for _, version := range manifest.ListAt(spec, "versions") {
			if served, _ := manifest.At(version, "served").(bool); served {
				defined = append(defined, client.Resource{
					Group:      manifest.TextAt(spec, "group"),
					Version:    manifest.TextAt(version, "name"),
					Kind:       manifest.TextAt(spec, "names", "kind"),
					Plural:     manifest.TextAt(spec, "names", "plural"),
					Namespaced: manifest.TextAt(spec, "scope") == "Namespaced",
				})
			}
		}
	}
	return defined
}

func (d definitions) find(object manifest.Object) (client.Resource, bool) {
	for _, resource := range d {
		if resource.Kind == object.ID.Kind && resource.APIVersion() == manifest.TextAt(object.Fields, "apiVersion") {
			return resource, true
		}
	}
	return client.Resource{}, false
}

// withAPIs adds resources to a sorted list, in both forms that charts test for.
func withAPIs(apis []string, resources []client.Resource) []string {
	return distinct(slices.Concat(apis, client.APINames(resources)))
}

// establish waits until a CRD is established and its kinds are served.
func (s *Step) establish(ctx context.Context, timeout time.Duration) error {
	err := wait.PollUntilContextTimeout(ctx, pollInterval, timeout, true, func(ctx context.Context) (bool, error) {
		live, err := s.client.Get(ctx, s.Ref)
		if err != nil {
			return false, err
		}
		established := false
		for _, condition := range manifest.ListAt(live, "status", "conditions") {
			switch manifest.TextAt(condition, "type") + "=" + manifest.TextAt(condition, "status") {
			case "NamesAccepted=False":
				reason := manifest.TextAt(condition, "message")
				return false, fmt.Errorf("%s cannot be established: %s", s.Ref.ID(), reason)
			case "Established=True":
				established = true
			}
		}
		for _, resource := range definedBy([]*Step{s}) {
			_, err := s.client.Resource(ctx, resource.APIVersion(), resource.Kind)
			if errors.Is(err, client.ErrNoKind) {
				s.client.Refresh()
				return false, nil
			}
			if err != nil {
				return false, err
			}
		}
		return established, nil
	})
	if ctx.Err() == nil && wait.Interrupted(err) {
		return fmt.Errorf("%s is not established after %s; `kubectl describe crd %s` shows its conditions",
			s.Ref.ID(), timeout, s.Ref.Name)
	}
	return err
}
