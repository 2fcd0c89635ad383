package drift

import (
	"context"
	"errors"
	"slices"
	"strings"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
)

// findLeftBehind searches every kind, since a leaf may have stopped rendering a kind altogether.
func (c *comparison) findLeftBehind(ctx context.Context) error {
	resources, err := c.client.Listable(ctx)
	if err := c.recordSearchFailure(err); err != nil {
		return err
	}
	own, err := listApplications(ctx, c.client)
	if err := c.recordSearchFailure(err); err != nil {
		return err
	}
	if !c.isHub {
		own = append(own, c.onHub()...)
	}
	c.applications = indexApplications(own)
	resources = slices.DeleteFunc(resources, c.skipsInSearch)
	return parallel.Each(ctx, len(resources), requestsAtOnce, func(i int) error {
		objects, err := c.client.List(ctx, resources[i], client.ListOptions{MetadataOnly: true})
		if client.IsNotFound(err) { // its CRD has just gone
			return nil
		}
		for _, object := range objects {
			c.reportIfLeftBehind(object)
		}
		return c.recordSearchFailure(err)
	})
}

func (c *comparison) skipsInSearch(r client.Resource) bool {
	if c.isHub {
		return !argocd.IsApplication(manifest.ID{Group: r.Group, Kind: r.Kind})
	}
	// These are many or slow, and never applied.
	return r.Kind == "Event" || r.Kind == "ComponentStatus" || strings.HasSuffix(r.Group, "metrics.k8s.io")
}

func (c *comparison) recordSearchFailure(err error) error {
	if failure, is := errors.AsType[*client.Error](err); is && failure.Code != 0 {
		err = advised{err, neededToSearch}
	}
	return c.recordFailure(err)
}

func (c *comparison) reportIfLeftBehind(live manifest.Object) {
	tracking, tracked := argocd.TrackingOf(live.ID, live.Fields)
	ignored := strings.Contains(argocd.Annotation(live, argocd.CompareOptionsAnnotation), "IgnoreExtraneous")
	if !tracked || tracking.ByLabel || c.isRendered(live.ID) || argocd.IsHook(live) || ignored {
		return
	}
	leaf, note := c.claims.claim(tracking.Application, live.ID, c.isHub, c.applications)
	if leaf == "" {
		return
	}
	object, _ := diff.CompareObjects(&manifest.Object{ID: live.ID, Fields: without(live.Fields, bookkeeping)}, nil)
	object.Owner, object.Note = leaf, note
	for i := range object.Dangers {
		object.Dangers[i].Message = "pruning it " + object.Dangers[i].Message
	}
	c.locked(func() { c.objects = append(c.objects, object) })
}

// isRendered allows for an object in a version that is not served, whose scope was guessed.
func (c *comparison) isRendered(id manifest.ID) bool {
	if len(c.rendered[id]) > 0 || id.Namespace != "" {
		return len(c.rendered[id]) > 0
	}
	for rendered := range c.rendered {
		rendered.Namespace = ""
		if rendered == id {
			return true
		}
	}
	return false
}
