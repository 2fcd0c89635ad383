package drift

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/manifest"
)

// autoscalerManager is the name under which a HorizontalPodAutoscaler sets replicas.
const autoscalerManager = "kube-controller-manager"

func (s *survey) findOtherWriters(ctx context.Context, it subject, live client.Fields) error {
	id := it.ref.ID()
	if tracking, tracked := argocd.TrackingOf(id, live); tracked && !tracking.ByLabel {
		s.locked(func() { s.usesArgo = true })
		if app := it.leaf.application; app != nil && !it.leaf.isApplication(tracking.Application) {
			s.find(TwoWriters, it, "it is tracked by the Application %s, not by %s", tracking.Application, app.ID.Name)
		}
	}
	kept, err := significant(it, it.Fields)
	if err != nil || manifest.At(kept, "spec", "replicas") == nil || id.Namespace == "" || it.ignoresAny([]string{autoscalerManager}) {
		return err
	}
	// One request serves all namespaces, unless the user is confined to some.
	autoscalers, err := s.autoscalersIn(ctx, "")
	if client.Code(err) == http.StatusForbidden {
		autoscalers, err = s.autoscalersIn(ctx, id.Namespace)
	}
	for _, autoscaler := range autoscalers {
		if autoscaler.ID.Namespace != id.Namespace {
			continue
		}
		target := manifest.At(autoscaler.Fields, "spec", "scaleTargetRef")
		version := manifest.TextAt(target, "apiVersion")
		if manifest.At(target, "kind") == id.Kind && manifest.At(target, "name") == id.Name && (version == "" || strings.HasPrefix(version, id.Group+"/") || id.Group == "") {
			s.find(TwoWriters, it, "spec.replicas is rendered, and %s sets it too; leave it out", autoscaler.ID)
		}
	}
	return err
}

func (s *survey) autoscalersIn(ctx context.Context, namespace string) ([]manifest.Object, error) {
	return s.autoscalers.Get(namespace, func() ([]manifest.Object, error) {
		return listIfServed(ctx, s.client, "autoscaling/v1", "HorizontalPodAutoscaler", namespace)
	})
}

func listIfServed(ctx context.Context, server *client.Client, apiVersion, kind, namespace string) ([]manifest.Object, error) {
	resource, err := server.Resource(ctx, apiVersion, kind)
	if errors.Is(err, client.ErrNoKind) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return server.List(ctx, resource, client.ListOptions{Namespace: namespace})
}

// findRivalLeaves finds the clashes that show only once the cluster has given each object its namespace.
func (s *survey) findRivalLeaves() {
	for _, rivals := range s.rendered {
		slices.SortFunc(rivals, func(a, b subject) int { return cmp.Compare(a.leaf.String(), b.leaf.String()) })
		for _, rival := range rivals[1:] {
			if rival.leaf.ID != rivals[0].leaf.ID {
				s.find(TwoWriters, rival, "%s renders it too", rivals[0].leaf)
			}
		}
	}
}
