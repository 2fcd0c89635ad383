package argocd

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"fleetgen/internal/testenv/argocd"
)

// TestBootstrapAndAdoption runs both commands of docs/argocd.md. It owns the roots fleet-us-east-1 and fleet-eu-west-1.
func TestBootstrapAndAdoption(t *testing.T) {
	t.Parallel()
	rig := argocd.ForTest(t)
	t.Run("in the cluster", func(t *testing.T) {
		t.Parallel()
		repo := startFleet(t, rig, "own-argocd", `server = "https://kubernetes.default.svc"`)
		docs := readPage(t, "argocd.md", repo, "eu-west-1", rig.Hub.Name)
		bootstrapAndAdopt(t, rig, repo, rig.Hub, docs.code(t, "fleetgen bootstrap --cluster"))
	})
	t.Run("from a hub", func(t *testing.T) {
		t.Parallel()
		repo := startFleet(t, rig, "hub-argocd", "")
		docs := readPage(t, "argocd.md", repo, "--hub ops", "--hub "+argocd.HubContext)
		bootstrapAndAdopt(t, rig, repo, rig.Spoke, docs.code(t, "fleetgen bootstrap --cluster eu-west-1 --hub"))
	})
}

// The leaves are synced by hand, so that the test sees their objects before Argo CD does.
func bootstrapAndAdopt(t *testing.T, rig *argocd.Rig, repo *argocd.Repo, cluster *argocd.Cluster, command string) {
	leaves := []string{"client-side", "server-side"} // each is an env of the app base, and a namespace
	appOf := func(leaf string) string { return "base-" + leaf + "-" + cluster.Name }
	root, late := "fleet-"+cluster.Name, "late-prod-"+cluster.Name
	setData := func(data string) {
		writeLayer(t, repo, "base", `argocd { bootstrap = true; wave = -1; destinationNamespace = module.env }
			namespaces { [module.env] {} }
			configMaps { ["settings"] { data { `+data+` } } }`+pklDeployment)
		renderAndPush(t, repo)
	}
	wantData := func(data string) {
		t.Helper()
		for _, leaf := range leaves {
			if got := fmt.Sprint(cluster.Get(t, configMapRef(leaf, "settings")).Object["data"]); got != data {
				t.Errorf("%s: got %s, want %s", leaf, got, data)
			}
		}
	}
	syncAndWant := func(data string) {
		t.Helper()
		for _, leaf := range leaves {
			rig.Sync(t, appOf(leaf), false)
		}
		wantSynced(t, repo, root, late, appOf(leaves[0]), appOf(leaves[1]))
		wantData(data)
	}
	writeLayer(t, repo, "base/client-side/"+cluster.Name, "")
	writeLayer(t, repo, "base/server-side/"+cluster.Name,
		`argocd { syncPolicy { syncOptions { "ServerSideApply=true" } } }`)
	writeLayer(t, repo, "late/prod/"+cluster.Name,
		`argocd { syncPolicy { automated = true } }; namespaces { ["late"] {} }`)
	setData(`["kept"] = "1"; ["goesFirst"] = "1"; ["goesNext"] = "1"`)

	repo.Shell(t, command+" --yes")
	var objects []argocd.Ref
	specs := map[string]any{}
	for _, leaf := range leaves {
		objects = append(objects, namespaceRef(leaf), configMapRef(leaf, "settings"), deploymentRef(leaf, "web"))
	}
	wantKept := watchOver(t, cluster, objects...)
	for _, leaf := range leaves {
		specs[leaf] = cluster.Get(t, deploymentRef(leaf, "web")).Object["spec"]
	}

	t.Log("The root deploys the other leaves, without waiting for the first wave's workloads")
	setData(`["kept"] = "1"; ["goesNext"] = "1"`)
	repo.Settle(t)
	liveUID(t, cluster, namespaceRef("late"))

	t.Log("Adoption changes no spec, and removes a field that has left git since the bootstrap")
	syncAndWant("map[goesNext:1 kept:1]")
	for _, leaf := range leaves {
		adopted := cluster.Get(t, deploymentRef(leaf, "web"))
		if !reflect.DeepEqual(adopted.Object["spec"], specs[leaf]) {
			t.Errorf("%s: the spec was %v, and is %v", leaf, specs[leaf], adopted.Object["spec"])
		}
		if id := adopted.GetAnnotations()["argocd.argoproj.io/tracking-id"]; !strings.HasPrefix(id, appOf(leaf)+":") {
			t.Errorf("%s: tracked as %q", leaf, id)
		}
	}

	t.Log("Git moves on, and bootstrap leaves the objects to Argo CD")
	setData(`["kept"] = "2"`)
	repo.Shell(t, command+" --yes")
	wantData("map[goesNext:1 kept:1]")
	repo.Settle(t)
	syncAndWant("map[kept:2]")
	wantKept()
	drift := "fleetgen drift --app base"
	if cluster != rig.Hub {
		drift += " --hub " + argocd.HubContext
	}
	repo.Shell(t, drift)
}
