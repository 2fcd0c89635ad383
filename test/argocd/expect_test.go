package argocd

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"fleetgen/internal/testenv/argocd"
)

func namespaceRef(name string) argocd.Ref {
	return argocd.Ref{APIVersion: "v1", Kind: "Namespace", Name: name}
}

func configMapRef(namespace, name string) argocd.Ref {
	return argocd.Ref{APIVersion: "v1", Kind: "ConfigMap", Namespace: namespace, Name: name}
}

func deploymentRef(namespace, name string) argocd.Ref {
	return argocd.Ref{APIVersion: "apps/v1", Kind: "Deployment", Namespace: namespace, Name: name}
}

// startFleet makes a repository with an empty fleet, whose root module has these settings in its argocd block.
func startFleet(t *testing.T, rig *argocd.Rig, name, settings string) *argocd.Repo {
	t.Helper()
	repo := rig.NewRepo(t, name)
	repo.Shell(t, "fleetgen init; rm -r fleet/hello")
	const root = "amends \"../templates/AppEnvCluster.pkl\"\nargocd { repoURL = %q; %s }\n"
	repo.Write(t, "fleet/fleet.pkl", fmt.Sprintf(root, repo.URL, settings))
	return repo
}

// writeLayer writes the module of a directory in the fleet.
func writeLayer(t *testing.T, repo *argocd.Repo, dir, body string) {
	t.Helper()
	repo.Write(t, "fleet/"+dir+"/fleet.pkl", "amends \"...\"\n"+body+"\n")
}

func renderAndPush(t *testing.T, repo *argocd.Repo) {
	t.Helper()
	repo.Shell(t, "fleetgen eval")
	repo.Push(t)
}

// wantSynced settles the repository. Exactly these Applications must read it, and all must be synced.
func wantSynced(t *testing.T, repo *argocd.Repo, names ...string) map[string]argocd.Application {
	t.Helper()
	apps := repo.Settle(t)
	if got := slices.Sorted(maps.Keys(apps)); !slices.Equal(got, slices.Sorted(slices.Values(names))) {
		t.Fatalf("got the Applications %v, want %v", apps, names)
	}
	for _, app := range apps {
		if app.Status.Sync.Status != "Synced" {
			t.Fatalf("not synced: %s", app)
		}
	}
	return apps
}

// liveUID fails unless the object exists and is not being deleted.
func liveUID(t *testing.T, cluster *argocd.Cluster, ref argocd.Ref) types.UID {
	t.Helper()
	object := cluster.Get(t, ref)
	if object == nil || object.GetDeletionTimestamp() != nil {
		t.Fatalf("%s is missing from %s, or is being deleted", ref, cluster.Name)
	}
	return object.GetUID()
}

// watchOver returns a check that the objects are still the ones that exist now.
func watchOver(t *testing.T, cluster *argocd.Cluster, refs ...argocd.Ref) (wantKept func()) {
	t.Helper()
	uids := map[argocd.Ref]types.UID{}
	for _, ref := range refs {
		uids[ref] = liveUID(t, cluster, ref)
	}
	return func() {
		t.Helper()
		for ref, uid := range uids {
			if liveUID(t, cluster, ref) != uid {
				t.Fatalf("%s was deleted and created again", ref)
			}
		}
	}
}

func awaitGone(t *testing.T, rig *argocd.Rig, cluster *argocd.Cluster, ref argocd.Ref) {
	t.Helper()
	rig.Until(t, func() error {
		if object := cluster.Get(t, ref); object != nil {
			return fmt.Errorf("%s is still there: %v", ref, object)
		}
		return nil
	})
}

// awaitApplication waits until an Application of the repository exists and meets the condition.
func awaitApplication(t *testing.T, rig *argocd.Rig, repo *argocd.Repo, name string, ok func(argocd.Application) bool) {
	t.Helper()
	rig.Until(t, func() error {
		if app, found := repo.Applications(t)[name]; !found || !ok(app) {
			return fmt.Errorf("%s is not as expected: %s", name, app)
		}
		return nil
	})
}

// reportReady gives a Deployment the status that it would get once its pods run.
func reportReady(t *testing.T, cluster *argocd.Cluster, ref argocd.Ref, replicas int) {
	t.Helper()
	liveUID(t, cluster, ref)
	const status = `{status: {observedGeneration: %d,
		replicas: %[2]d, updatedReplicas: %[2]d, readyReplicas: %[2]d, availableReplicas: %[2]d}}`
	cluster.Patch(t, ref, fmt.Sprintf(status, cluster.Get(t, ref).GetGeneration(), replicas), "status")
}

// pklDeployment renders the Deployment web, in the leaf's destination namespace.
const pklDeployment = `
deployments {
  ["web"] {
    spec {
      selector { matchLabels { ["app"] = "web" } }
      template {
        metadata { labels { ["app"] = "web" } }
        spec { containers { new { name = "web"; image = "web:1" } } }
      }
    }
  }
}
`
