package argocd

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"fleetgen/internal/testenv/argocd"
)

// TestHandOverFromASet follows docs/migrating.md. No Application deploys the set, so step 3 does not apply.
func TestHandOverFromASet(t *testing.T) {
	t.Parallel()
	rig := argocd.ForTest(t)
	repo := rig.NewRepo(t, "hand-over")
	docs := readPage(t, "migrating.md", repo, "eu-1", rig.Spoke.Name)
	const root, name = "hand-over", "chat-eu-west-1"
	set := setRef(argocd.Namespace, "chat")
	cascades := func(a argocd.Application) bool {
		return slices.Contains(a.Finalizers, "resources-finalizer.argocd.argoproj.io")
	}

	t.Log("1. out/ is committed, and the set still deploys the manifests")
	docs.section(t, "From plain YAML").play(t, repo)
	docs.section(t, "From ApplicationSets").play(t, repo)
	repo.Push(t)
	rig.Spoke.Create(t, "{apiVersion: v1, kind: Namespace, metadata: {name: chat}}")
	repo.Shell(t, "kubectl apply -f set.yaml")
	awaitApplication(t, rig, repo, name, cascades)
	rig.Sync(t, name, true)
	wantSynced(t, repo, name)
	wantApplicationKept := watchOver(t, rig.Hub, argocd.ApplicationRef(name))
	wantWorkloadKept := watchOver(t, rig.Spoke, configMapRef("chat", "settings"))

	t.Log("2. The Application loses its finalizer. It also gets a field that the fleet's lacks")
	rig.Hub.Patch(t, set,
		"spec: {syncPolicy: {preserveResourcesOnDeletion: true}, template: {spec: {revisionHistoryLimit: 3}}}")
	awaitApplication(t, rig, repo, name, func(a argocd.Application) bool { return !cascades(a) })

	t.Log("4. The set goes, and the Application stays")
	repo.Shell(t, docs.code(t, "kubectl delete applicationset")+" --wait=false")
	awaitGone(t, rig, rig.Hub, set)
	if app := wantSynced(t, repo, name)[name]; len(app.OwnerReferences) > 0 {
		t.Fatalf("it is still owned by %v", app.OwnerReferences)
	}

	t.Log("5. The root updates it in place, and leaves that field")
	rig.Hub.Create(t, documentedRoot(t, repo, root))
	if path := repo.Settle(t)[name].Spec.Source.Path; path != "out/chat/prod/eu-west-1" {
		t.Fatalf("the Application reads %q", path)
	}
	rig.Sync(t, name, true)
	wantSynced(t, repo, root, name)
	live := rig.Hub.Get(t, argocd.ApplicationRef(name)).Object
	if limit, _, err := unstructured.NestedInt64(live, "spec", "revisionHistoryLimit"); limit != 3 || err != nil {
		t.Errorf("got the limit %d and %v, want the set's", limit, err)
	}

	t.Log("6. The finalizer comes back")
	repo.Shell(t, `echo "$1" >>fleet/chat/prod/eu-west-1/fleet.pkl`, docs.code(t, "argocd { onDelete"))
	renderAndPush(t, repo)
	if app := wantSynced(t, repo, root, name)[name]; !cascades(app) {
		t.Errorf("no finalizer: %s", app)
	}
	wantApplicationKept()
	wantWorkloadKept()
}
