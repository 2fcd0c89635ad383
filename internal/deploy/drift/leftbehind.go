package drift

import (
	"context"
	"errors"
	"strings"

	"golang.org/x/sync/errgroup"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
)

// findLeftBehind searches every kind, since a leaf may have stopped rendering a kind altogether.
func (s *survey) findLeftBehind(ctx context.Context) error {
	resources, err := s.client.Listable(ctx)
	if err := s.surviveSearch(err); err != nil {
		return err
	}
	own, err := listApplications(ctx, s.client)
	if err := s.surviveSearch(err); err != nil {
		return err
	}
	if !s.IsHub {
		own = append(own, s.onHub()...)
	}
	s.applications = indexApplications(own)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(requestsAtOnce)
	for _, resource := range resources {
		if resource.Kind == "Event" || resource.Kind == "ComponentStatus" || strings.HasSuffix(resource.Group, "metrics.k8s.io") {
			continue // many or slow, and never applied
		}
		if s.IsHub && !argocd.IsApplication(manifest.ID{Group: resource.Group, Kind: resource.Kind}) {
			continue
		}
		group.Go(func() error {
			objects, err := s.client.List(ctx, resource, client.ListOptions{MetadataOnly: true})
			if client.IsNotFound(err) { // its CRD has just gone
				return nil
			}
			for _, object := range objects {
				s.reportIfLeftBehind(object)
			}
			return s.surviveSearch(err)
		})
	}
	return group.Wait()
}

func (s *survey) surviveSearch(err error) error {
	if failure, is := errors.AsType[*client.Error](err); is && failure.Code != 0 {
		err = advised{err, neededToSearch}
	}
	return s.survive(err)
}

func (s *survey) reportIfLeftBehind(live manifest.Object) {
	tracking, tracked := argocd.TrackingOf(live.ID, live.Fields)
	options := manifest.TextAt(live.Fields, "metadata", "annotations", argocd.CompareOptionsAnnotation)
	if !tracked || tracking.ByLabel || s.isRendered(live.ID) || argocd.IsHook(live) || strings.Contains(options, "IgnoreExtraneous") {
		return
	}
	leaf, note := s.claims.claim(tracking.Application, live.ID, s.IsHub, s.applications)
	if leaf == "" {
		return
	}
	object, _ := diff.CompareObjects(&manifest.Object{ID: live.ID, Fields: without(live.Fields, bookkeeping())}, nil)
	object.Owner, object.Note = leaf, note
	for i := range object.Dangers {
		object.Dangers[i].Message = "pruning it " + object.Dangers[i].Message
	}
	s.locked(func() { s.objects = append(s.objects, object) })
}

// isRendered allows for an object in a version that is not served, whose scope was guessed.
func (s *survey) isRendered(id manifest.ID) bool {
	if len(s.rendered[id]) > 0 || id.Namespace != "" {
		return len(s.rendered[id]) > 0
	}
	for rendered := range s.rendered {
		if rendered.Namespace = ""; rendered == id {
			return true
		}
	}
	return false
}
