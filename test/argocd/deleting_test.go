package argocd

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"fleetgen/internal/testenv/argocd"
)

// doomedLeaf is a synced fleet with a leaf that is about to be deleted, and one on the other cluster that stays.
type doomedLeaf struct {
	rig  *argocd.Rig
	repo *argocd.Repo
	// root is the root's name and the doomed leaf's namespace; doomed and staying name the leaves' Applications.
	root, doomed, staying string
	workload              argocd.Ref
}

// syncDoomedLeaf takes the leaf's onDelete, and a change to the text of the documented root.
func syncDoomedLeaf(t *testing.T, name, onDelete string, rootChange ...string) doomedLeaf {
	t.Helper()
	rig := argocd.ForTest(t)
	repo := startFleet(t, rig, name, "syncPolicy { automated = true }")
	writeLayer(t, repo, name, `namespaces { [module.app] {} }
		configMaps { ["settings"] { metadata { namespace = module.app } } }`)
	writeLayer(t, repo, name+"/prod/eu-west-1", fmt.Sprintf("argocd { onDelete = %q }", onDelete))
	writeLayer(t, repo, name+"/prod/us-east-1", "")
	renderAndPush(t, repo)
	rig.Hub.Create(t, strings.NewReplacer(rootChange...).Replace(documentedRoot(t, repo, name)))
	leaf := doomedLeaf{
		rig: rig, repo: repo, workload: configMapRef(name, "settings"),
		root: name, doomed: name + "-prod-eu-west-1", staying: name + "-prod-us-east-1",
	}
	repo.Settle(t)
	liveUID(t, rig.Spoke, leaf.workload)
	return leaf
}

func (d doomedLeaf) remove(t *testing.T) {
	t.Helper()
	d.repo.Shell(t, `rm -r "fleet/$1/prod/eu-west-1"`, d.root)
	renderAndPush(t, d.repo)
}

func TestUninstallTakesTheNamespaceAndAllInIt(t *testing.T) {
	t.Parallel()
	leaf := syncDoomedLeaf(t, "uninstall", "uninstall")
	leaf.rig.Spoke.Create(t, "{apiVersion: v1, kind: ConfigMap, metadata: {name: stranger, namespace: uninstall}}")
	leaf.remove(t)
	wantSynced(t, leaf.repo, leaf.root, leaf.staying)
	awaitGone(t, leaf.rig, leaf.rig.Spoke, namespaceRef("uninstall"))
	awaitGone(t, leaf.rig, leaf.rig.Spoke, configMapRef("uninstall", "stranger"))
}

func TestChartsDeleteHookRunsThoughTheWorkloadsAreKept(t *testing.T) {
	t.Parallel()
	rig := argocd.ForTest(t)
	repo := startFleet(t, rig, "hooked", "syncPolicy { automated = true }")
	repo.Write(t, "chart/Chart.yaml", "{apiVersion: v2, name: hooked, version: 1.0.0}")
	repo.Write(t, "chart/templates/settings.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n")
	repo.Write(t, "chart/templates/hook.yaml",
		"apiVersion: v1\nkind: ConfigMap\nmetadata: {name: farewell, annotations: {helm.sh/hook: pre-delete}}\n")
	const chart = `helm { namespace = "hooked"; charts { ["hooked"] { repoURL = %q; path = "chart"; version = "HEAD" } } }`
	writeLayer(t, repo, "hooked/prod/eu-west-1", fmt.Sprintf(chart, repo.URL))
	writeLayer(t, repo, "hooked/prod/us-east-1", `namespaces { ["hooked"] {} }`)
	renderAndPush(t, repo)
	rig.Spoke.Create(t, "{apiVersion: v1, kind: Namespace, metadata: {name: hooked}}")
	rig.Hub.Create(t, documentedRoot(t, repo, "hooked"))
	wantSynced(t, repo, "hooked", "hooked-prod-eu-west-1", "hooked-prod-us-east-1")
	wantKept := watchOver(t, rig.Spoke, configMapRef("hooked", "settings"))
	hook := configMapRef("hooked", "farewell")
	if rig.Spoke.Get(t, hook) != nil {
		t.Fatal("the hook ran before the deletion")
	}

	repo.Shell(t, "rm -r fleet/hooked/prod/eu-west-1")
	renderAndPush(t, repo)
	wantSynced(t, repo, "hooked", "hooked-prod-us-east-1")
	liveUID(t, rig.Spoke, hook)
	wantKept()
}

func TestRootThatDoesNotPruneWaitsForAPerson(t *testing.T) {
	t.Parallel()
	leaf := syncDoomedLeaf(t, "unpruned", "uninstall", "prune: true", "prune: false")
	wantKept := watchOver(t, leaf.rig.Spoke, leaf.workload)
	leaf.remove(t)
	apps := leaf.repo.Settle(t)
	if _, stays := apps[leaf.doomed]; !stays || apps[leaf.root].Status.Sync.Status != "OutOfSync" {
		t.Fatalf("want the Application to stay, and the root out of sync: %v", apps)
	}
	wantKept()

	leaf.rig.Sync(t, leaf.root, true)
	wantSynced(t, leaf.repo, leaf.root, leaf.staying)
	awaitGone(t, leaf.rig, leaf.rig.Spoke, leaf.workload)
}

func TestRootCanAskBeforeItPrunes(t *testing.T) {
	t.Parallel()
	leaf := syncDoomedLeaf(t, "confirmed", "keep", "  syncPolicy:\n", "  syncPolicy:\n    syncOptions: [Prune=confirm]\n")
	leaf.remove(t)
	leaf.rig.Refresh(t, leaf.root)
	awaitApplication(t, leaf.rig, leaf.repo, leaf.root, func(a argocd.Application) bool {
		return strings.Contains(a.Status.OperationState.Message, "confirmation")
	})
	liveUID(t, leaf.rig.Hub, argocd.ApplicationRef(leaf.doomed))

	// An approval counts only if it is later than the start of the sync, in whole seconds.
	approved := time.Now().Add(time.Second).Format(time.RFC3339)
	leaf.rig.Hub.Patch(t, argocd.ApplicationRef(leaf.root),
		fmt.Sprintf("metadata: {annotations: {argocd.argoproj.io/deletion-approved: %q}}", approved))
	wantSynced(t, leaf.repo, leaf.root, leaf.staying)
}

func TestRootDoesNotPruneItsLastLeaf(t *testing.T) {
	t.Parallel()
	leaf := syncDoomedLeaf(t, "last", "uninstall", "out/_argocd", "out/_argocd/eu-west-1")
	wantKept := watchOver(t, leaf.rig.Spoke, leaf.workload)
	leaf.remove(t)
	root := leaf.repo.Settle(t)[leaf.root]
	if !strings.Contains(fmt.Sprint(root.Status.Conditions), "path does not exist") {
		t.Errorf("the root does not miss its folder: %s", root)
	}
	liveUID(t, leaf.rig.Hub, argocd.ApplicationRef(leaf.doomed))
	wantKept()
}
