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

func (c *comparison) findOtherWriters(ctx context.Context, it subject, live client.Fields) error {
	id := it.ref.ID()
	if tracking, tracked := argocd.TrackingOf(id, live); tracked && !tracking.ByLabel {
		c.locked(func() { c.usesArgo = true })
		if app := it.leaf.application; app != nil && !it.leaf.isApplication(tracking.Application) {
			c.find(TwoWriters, it, "it is tracked by the Application %s, not by %s", tracking.Application, app.ID.Name)
		}
	}
	kept, err := significant(it, it.Fields)
	if err != nil {
		return err
	}
	if manifest.At(kept, "spec", "replicas") == nil || id.Namespace == "" || it.ignoresAny([]string{autoscalerManager}) {
		return nil
	}
	// One request serves all namespaces, unless the user is confined to some.
	autoscalers, err := c.autoscalersIn(ctx, "")
	if client.Code(err) == http.StatusForbidden {
		autoscalers, err = c.autoscalersIn(ctx, id.Namespace)
	}
	for _, autoscaler := range autoscalers {
		if autoscaler.ID.Namespace != id.Namespace {
			continue
		}
		target := manifest.At(autoscaler.Fields, "spec", "scaleTargetRef")
		version := manifest.TextAt(target, "apiVersion")
		sameGroup := version == "" || strings.HasPrefix(version, id.Group+"/") || id.Group == ""
		if sameGroup && manifest.At(target, "kind") == id.Kind && manifest.At(target, "name") == id.Name {
			c.find(TwoWriters, it, "spec.replicas is rendered, and %s sets it too; leave it out", autoscaler.ID)
		}
	}
	return err
}

func (c *comparison) autoscalersIn(ctx context.Context, namespace string) ([]manifest.Object, error) {
	return c.autoscalers.Get(namespace, func() ([]manifest.Object, error) {
		return listIfServed(ctx, c.client, "autoscaling/v1", "HorizontalPodAutoscaler", namespace)
	})
}

func listIfServed(
	ctx context.Context, server *client.Client, apiVersion, kind, namespace string,
) ([]manifest.Object, error) {
	resource, err := server.Resource(ctx, apiVersion, kind)
	if errors.Is(err, client.ErrNoKind) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return server.List(ctx, resource, client.ListOptions{Namespace: namespace})
}

// findLeafClashes finds the clashes that show only once the cluster has given each object its namespace.
func (c *comparison) findLeafClashes() {
	for _, writers := range c.rendered {
		slices.SortFunc(writers, func(a, b subject) int { return cmp.Compare(a.leaf.String(), b.leaf.String()) })
		for _, other := range writers[1:] {
			if other.leaf.ID != writers[0].leaf.ID {
				c.find(TwoWriters, other, "%s renders it too", writers[0].leaf)
			}
		}
	}
}
