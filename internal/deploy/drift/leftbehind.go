package drift

import (
	"context"
	"net/http"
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
	served, err := c.client.Catalogue(ctx)
	if err := c.recordSearchFailure(err); err != nil {
		return err
	}
	for _, version := range served.Down {
		if group, _, _ := strings.Cut(version, "/"); !c.isHub && !c.skipsInSearch(client.Resource{Group: group}) {
			c.leftOut.Down = append(c.leftOut.Down, version+" in "+c.name)
		}
	}
	own, err := listApplications(ctx, c.client)
	if err := c.recordSearchFailure(err); err != nil {
		return err
	}
	if !c.isHub {
		own = append(own, c.onHub()...)
	}
	c.applications = indexApplications(own)
	resources := slices.DeleteFunc(served.Listable(), c.skipsInSearch)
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
	if client.Code(err) == http.StatusForbidden {
		err = advised{err, neededToSearch}
	}
	return c.recordFailure(err)
}

// stray is an object in a cluster that its leaf no longer deploys to.
type stray struct {
	diff.Object
	uid     string
	movedTo address
}

func (c *comparison) reportIfLeftBehind(live manifest.Object) {
	ignored := strings.Contains(argocd.Annotation(live, argocd.CompareOptionsAnnotation), "IgnoreExtraneous")
	if argocd.IsHook(live) || ignored {
		return
	}
	tracking, tracked := argocd.TrackingOf(live.ID, live.Fields)
	tracked = tracked && !tracking.ByLabel
	application := tracking.Application
	if !tracked {
		application = bootstrappedFor(live)
	}
	if application == "" || c.isRendered(live.ID) {
		return
	}
	claim := c.claims.ofTracked(application, live.ID, c.isHub, c.applications)
	if !tracked {
		claim.note = "bootstrap applied it for the Application " + application + ", which never synced it"
	}
	if claim.owner == "" {
		return
	}
	object, _ := diff.CompareObjects(&manifest.Object{ID: live.ID, Fields: without(live.Fields, bookkeeping)}, nil)
	object.Owner, object.Note = claim.owner, claim.note
	for i := range object.Dangers {
		object.Dangers[i].Message = "pruning it " + object.Dangers[i].Message
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if claim.movedTo == (address{}) {
		c.objects = append(c.objects, object)
		return
	}
	object.Note = "left in " + c.name + "; " + claim.note
	c.strays = append(c.strays, stray{object, manifest.TextAt(live.Fields, "metadata", "uid"), claim.movedTo})
}

// bootstrappedFor reads bootstrap's mark, unless a controller has only copied it from the object's parent.
func bootstrappedFor(live manifest.Object) string {
	application := argocd.Annotation(live, argocd.BootstrapAnnotation)
	isBootstraps := func(entry managedEntry) bool { return entry.manager == argocd.FieldManager && entry.serverSide }
	if application == "" || !slices.ContainsFunc(ownershipOf(live.ID, live.Fields).entries, isBootstraps) {
		return ""
	}
	return application
}

// straysAmong leaves out what only seems left behind because two names lead to one cluster.
func (c *comparison) straysAmong(all []*comparison) (objects []diff.Object) {
	for _, stray := range c.strays {
		if !slices.ContainsFunc(all, func(other *comparison) bool {
			return other.uids[stray.uid] || other.address == stray.movedTo && !other.isHub && c.sharesServer(other)
		}) {
			objects = append(objects, stray.Object)
		}
	}
	return objects
}

func (c *comparison) sharesServer(other *comparison) bool {
	return c.client != nil && other.client != nil && c.client.Server == other.client.Server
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
