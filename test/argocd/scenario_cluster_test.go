package argocd

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"fleetgen/internal/testenv/argocd"
)

// place is an object's identity. An Application's has no cluster: the fleet does not know the hub's name.
type place struct{ Cluster, Kind, Namespace, Name string }

func applicationAt(name string) place { return place{"", "Application", argocd.Namespace, name} }

// sighting is an object as it is in a cluster, or, without a UID, as the fleet wants it.
type sighting struct {
	uid     types.UID
	owner   string // the Application that tracks it
	content string
}

func (s sighting) equals(other sighting) bool {
	return s.owner == other.owner && s.content == other.content
}

type snapshot map[place]sighting

func objectContent(secretType string, entries map[string]string) string {
	return fmt.Sprint(secretType, entries)
}

func applicationContent(cluster, namespace string, prune, uninstall, serverSide bool) string {
	return fmt.Sprintf("%s/%s prune=%t uninstall=%t serverSide=%t", cluster, namespace, prune, uninstall, serverSide)
}

// takeSnapshot reads the scenario's objects, once none is being deleted.
func takeSnapshot(t *testing.T, rig *argocd.Rig) snapshot {
	t.Helper()
	var objects snapshot
	rig.Until(t, func() error {
		objects = snapshot{}
		for _, cluster := range rig.Clusters() {
			// Namespaces come first: once one is gone, so is all that was in it.
			for _, kind := range []string{"Namespace", "ConfigMap", "Secret", "Service"} {
				for _, object := range cluster.List(t, argocd.Ref{APIVersion: "v1", Kind: kind}) {
					at := place{cluster.Name, kind, object.GetNamespace(), object.GetName()}
					if !strings.HasPrefix(at.Namespace+at.Name, scenarioEnv) {
						continue
					}
					if object.GetDeletionTimestamp() != nil {
						return fmt.Errorf("%v is being deleted", at)
					}
					objects[at] = sightObject(t, object)
				}
			}
		}
		return nil
	})
	for _, app := range rig.Hub.List(t, argocd.ApplicationRef("")) {
		if strings.HasPrefix(app.GetName(), scenarioEnv) {
			objects[applicationAt(app.GetName())] = sightApplication(app)
		}
	}
	return objects
}

func sightObject(t *testing.T, object unstructured.Unstructured) sighting {
	t.Helper()
	owner, _, _ := strings.Cut(object.GetAnnotations()["argocd.argoproj.io/tracking-id"], ":")
	seen := sighting{uid: object.GetUID(), owner: owner}
	entries, _, _ := unstructured.NestedStringMap(object.Object, "data")
	secretType, _, _ := unstructured.NestedString(object.Object, "type")
	switch object.GetKind() {
	case "Namespace":
		return seen
	case "Service":
		entries, _, _ = unstructured.NestedStringMap(object.Object, "spec", "selector")
	case "Secret":
		for key, encoded := range entries {
			value, err := base64.StdEncoding.DecodeString(encoded)
			if err != nil {
				t.Fatal(err)
			}
			entries[key] = string(value)
		}
	}
	seen.content = objectContent(secretType, entries)
	return seen
}

func sightApplication(app unstructured.Unstructured) sighting {
	destination, _, _ := unstructured.NestedStringMap(app.Object, "spec", "destination")
	prune, _, _ := unstructured.NestedBool(app.Object, "spec", "syncPolicy", "automated", "prune")
	options, _, _ := unstructured.NestedStringSlice(app.Object, "spec", "syncPolicy", "syncOptions")
	return sighting{uid: app.GetUID(), content: applicationContent(
		destination["name"], destination["namespace"],
		prune, len(app.GetFinalizers()) > 0, slices.Contains(options, "ServerSideApply=true"),
	)}
}

// fatesByHarm lists the fates from the mildest to the worst.
var fatesByHarm = []string{"untouched", "created", "updated", "refused", "unmanaged", "recreated", "deleted"}

// history is what the clusters held around a commit, and what the fleet wanted on either side of it.
type history struct{ before, after, wantedBefore, wanted snapshot }

// fate names what has happened to an object. It knows nothing of Argo CD's rules.
func (h history) fate(at place) string {
	old, existed := h.before[at]
	now, exists := h.after[at]
	want, isWanted := h.wanted[at]
	_, wasWanted := h.wantedBefore[at]
	switch {
	case existed && !exists:
		return "deleted"
	case existed && old.uid != now.uid:
		return "recreated"
	case isWanted && (!exists || !now.equals(want)):
		return "refused"
	case exists && !existed:
		return "created"
	case !now.equals(old):
		return "updated"
	case wasWanted && !isWanted:
		return "unmanaged"
	}
	return "untouched"
}

// driftAction is how the object now differs from the fleet, in the words of drift. It is empty if it does not.
func (h history) driftAction(at place) string {
	now, exists := h.after[at]
	want, isWanted := h.wanted[at]
	_, wasWanted := h.wantedBefore[at]
	switch {
	case isWanted && !exists:
		return "added"
	case isWanted && now.content != want.content:
		return "changed"
	case wasWanted && !isWanted && exists:
		return "removed"
	}
	return ""
}
