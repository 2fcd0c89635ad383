package argocd

import (
	"regexp"
	"strings"
	"testing"

	"fleetgen/internal/testenv/argocd"
)

// TestWalkthrough follows docs/argocd.md. The rig has registered the clusters already.
func TestWalkthrough(t *testing.T) {
	t.Parallel()
	rig := argocd.ForTest(t)
	rig.AddAPIServer(t)
	repo := rig.NewRepo(t, "walkthrough")
	docs := readPage(t, "argocd.md", repo)
	const root, dev, east, west = "fleet", "hello-dev-us-east-1", "hello-prod-us-east-1", "hello-prod-eu-west-1"
	devWorkload, prodWorkload := deploymentRef("hello-dev", "hello"), deploymentRef("hello-prod", "hello")

	t.Log("One hub for all clusters")
	docs.section(t, "1. Render the Applications").play(t, repo)
	repo.Push(t)
	repo.Shell(t, "TOKEN=test; "+docs.code(t, "argocd repo add"))
	rootManifest := documentedRoot(t, repo, root)
	repo.Write(t, "root.yaml", rootManifest)
	repo.Shell(t, docs.code(t, "kubectl apply -f root.yaml"))
	wantSynced(t, repo, root, dev, east, west)
	if rig.Spoke.Get(t, devWorkload) != nil {
		t.Errorf("%s reached the wrong cluster", devWorkload)
	}
	reportReady(t, rig.Hub, devWorkload, 1)
	reportReady(t, rig.Hub, prodWorkload, 3)
	reportReady(t, rig.Spoke, prodWorkload, 3)
	for _, name := range []string{root, dev, east, west} {
		awaitApplication(t, rig, repo, name, func(a argocd.Application) bool { return a.Status.Health.Status == "Healthy" })
	}
	list := repo.Shell(t, docs.code(t, "argocd app list"))
	healthyRow := regexp.MustCompile(`(?m)^argocd/(fleet|hello-\S+) .* Synced +Healthy `)
	if len(healthyRow.FindAllString(list, -1)) != 4 {
		t.Errorf("want four Applications that are synced and healthy:\n%s", list)
	}
	repo.Shell(t, "fleetgen drift --app hello --hub "+argocd.HubContext)

	t.Log("Deleting a leaf keeps its workloads")
	wantHubKept := watchOver(t, rig.Hub, devWorkload, prodWorkload, namespaceRef("hello-dev"))
	repo.Shell(t, docs.code(t, "rm -r fleet/hello/dev"))
	renderAndPush(t, repo)
	wantSynced(t, repo, root, east, west)
	wantHubKept()

	t.Log("Deleting the root leaves the Applications")
	wantApplicationsKept := watchOver(t, rig.Hub, argocd.ApplicationRef(east), argocd.ApplicationRef(west))
	repo.Shell(t, docs.code(t, "kubectl delete -f root.yaml"))
	wantSynced(t, repo, east, west)
	wantApplicationsKept()

	t.Log("The argocd command deletes the workloads, unless it is told not to")
	repo.Shell(t, docs.code(t, "argocd app delete")+" --yes "+west)
	repo.Shell(t, docs.code(t, "argocd app delete")+" --yes "+east+" "+docs.code(t, "--cascade=false"))
	wantSynced(t, repo)
	awaitGone(t, rig, rig.Spoke, prodWorkload)
	wantHubKept()

	t.Log("One Argo CD in each cluster")
	docs.section(t, "One Argo CD in each cluster").play(t, repo)
	repo.Push(t)
	rig.Hub.Delete(t, prodWorkload)
	repo.Write(t, "root.yaml", strings.Replace(rootManifest, "out/_argocd", "out/_argocd/"+rig.Hub.Name, 1))
	repo.Shell(t, docs.code(t, "kubectl apply -f root.yaml"))
	wantSynced(t, repo, root, east)
	liveUID(t, rig.Hub, prodWorkload)
}

// TestRootWaitsForAWave runs alone, because it changes a setting of the whole rig.
// TestBootstrapAndAdoption shows that a root does not wait without it.
func TestRootWaitsForAWave(t *testing.T) {
	rig := argocd.ForTest(t)
	repo := startFleet(t, rig, "waves", `destinationNamespace = "waves"; syncPolicy { automated = true }`)
	docs := readPage(t, "argocd.md", repo).section(t, "Order with waves")
	settings := configMapRef(argocd.Namespace, "argocd-cm")
	rig.Hub.Patch(t, settings, docs.block(t, "resource.customizations.health"))
	defer rig.Hub.Patch(t, settings, "data: null")

	rig.Hub.Create(t, "{apiVersion: v1, kind: Namespace, metadata: {name: waves}}")
	writeLayer(t, repo, "early/waves/us-east-1", docs.code(t, "argocd { wave")+pklDeployment)
	writeLayer(t, repo, "late/waves/us-east-1", `configMaps { ["late"] {} }`)
	renderAndPush(t, repo)
	rig.Hub.Create(t, documentedRoot(t, repo, "waves"))
	const early, late = "early-waves-us-east-1", "late-waves-us-east-1"
	awaitApplication(t, rig, repo, early, func(a argocd.Application) bool { return a.Status.Sync.Status == "Synced" })
	awaitApplication(t, rig, repo, "waves", func(a argocd.Application) bool {
		return strings.Contains(a.Status.OperationState.Message, "healthy state of argoproj.io/Application/"+early)
	})
	if rig.Hub.Get(t, argocd.ApplicationRef(late)) != nil {
		t.Fatal("the root did not wait for the first wave")
	}
	reportReady(t, rig.Hub, deploymentRef("waves", "web"), 1)
	wantSynced(t, repo, "waves", early, late)
}
