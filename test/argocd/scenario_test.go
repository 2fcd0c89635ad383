package argocd

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"fleetgen/internal/testenv/argocd"
)

var scenarioSeed = flag.Uint64("scenario-seed", 1, "the seed of TestScenario's changes")

const (
	scenarioRoot  = "scenario"
	fewestChanges = 60
)

// TestScenario makes random changes to a synced fleet, and holds diff's fates and drift against the clusters.
//
// A change whose syncs can come in either order is played in both, and the prediction must be the worse outcome.
// The test chooses the order: nothing polls git or heals itself, and the root is synced by hand, with pruning.
//
// It runs alone: its syncs would keep the other tests waiting, and what they do to the rig could upset its order.
func TestScenario(t *testing.T) {
	rig := argocd.ForTest(t)
	// By default a refused sync is tried again for minutes, and each apply reads the server's schemas to validate.
	const policy = `syncPolicy {
		automated = true; retry { limit = 1; backoff { duration = "1s" } }; syncOptions { "Validate=false" }
	}`
	s := scenario{rig: rig, repo: startFleet(t, rig, scenarioRoot, policy)}
	changes := drawChanges(*scenarioSeed)
	for _, change := range changes {
		s.plays = append(s.plays, change.plays...)
	}

	var h history
	h.wantedBefore = s.writeFleet(t, func(p play) leafPair { return p.before })
	renderAndPush(t, s.repo)
	s.install(t)
	h.before = takeSnapshot(t, rig)
	for at, want := range h.wantedBefore {
		if got := h.before[at]; got.uid == "" || !got.equals(want) {
			t.Fatalf("before any change, %v is %+v, want %+v", at, got, want)
		}
	}
	t.Log("the fleet is synced")

	h.wanted = s.writeFleet(t, func(p play) leafPair { return p.after })
	predicted := s.predict(t)
	renderAndPush(t, s.repo)
	s.syncInOrder(t)
	h.after = takeSnapshot(t, rig)

	places := map[place]bool{}
	for _, objects := range []snapshot{h.before, h.after, h.wanted} {
		for at := range objects {
			places[at] = true
		}
	}
	for at := range predicted {
		if !places[at] {
			t.Errorf("diff has a fate for %v, which neither the fleet nor a cluster knows", at)
		}
	}
	counts := map[string]int{}
	for _, change := range changes {
		judgeChange(t, change, h, places, predicted, counts)
	}
	wantVariety(t, changes, counts)
	s.judgeDrift(t, h, places)
}

type scenario struct {
	rig   *argocd.Rig
	repo  *argocd.Repo
	plays []play
}

// writeFleet replaces the fleet's leaves with one side of the plays, and returns what they render.
func (s scenario) writeFleet(t *testing.T, side func(play) leafPair) snapshot {
	t.Helper()
	s.repo.Shell(t, `rm -rf "fleet/$1"*`, scenarioEnv)
	wanted := snapshot{}
	for _, p := range s.plays {
		for _, leaf := range side(p).leaves() {
			writeLayer(t, s.repo, leaf.dir(), leaf.pkl())
			maps.Copy(wanted, leaf.wanted())
		}
	}
	return wanted
}

// install creates the namespaces that no leaf will render, and syncs the fleet.
func (s scenario) install(t *testing.T) {
	t.Helper()
	for _, cluster := range s.rig.Clusters() {
		created := map[string]bool{}
		for _, p := range s.plays {
			for _, leaf := range slices.Concat(p.before.leaves(), p.after.leaves()) {
				if leaf.cluster == cluster.Name && !p.before.source.rendersNamespace && !created[leaf.namespace] {
					cluster.Create(t, fmt.Sprintf("{apiVersion: v1, kind: Namespace, metadata: {name: %s}}", leaf.namespace))
					created[leaf.namespace] = true
				}
			}
			// Two leaves share this one, and the one that does not render it must not come too early.
			if source := p.before.source; source.cluster == cluster.Name && source.rendersNamespace && p.before.target != nil {
				cluster.Create(t, fmt.Sprintf("{apiVersion: v1, kind: Namespace, metadata: {name: %s}}", source.namespace))
			}
		}
	}
	const root = `{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: %s, namespace: argocd},
		spec: {project: default, source: {repoURL: %q, path: out/_argocd, directory: {recurse: true}},
		       destination: {server: "https://kubernetes.default.svc", namespace: argocd}}}`
	s.rig.Hub.Create(t, fmt.Sprintf(root, scenarioRoot, s.repo.URL))
	s.syncRoot(t, nil)
	s.settleAll(t)
}

// syncInOrder lets each Application act on the newest commit, in the order that its play asks for.
func (s scenario) syncInOrder(t *testing.T) {
	t.Helper()
	var earlySources, earlyTargets, sources []string
	for _, p := range s.plays {
		source := p.before.source.application()
		sources = append(sources, source)
		if p.sourceFirst {
			earlySources = append(earlySources, source)
		} else if p.after.target != nil {
			earlyTargets = append(earlyTargets, p.after.target.application())
		}
	}
	s.settle(t, nil)
	s.syncRoot(t, earlyTargets)
	s.settle(t, slices.Concat(earlySources, earlyTargets))
	t.Log("the first Applications have synced")
	s.syncRoot(t, sources)
	s.awaitIdle(t, sources)
	s.syncRoot(t, nil)
	if root := s.settleAll(t)[scenarioRoot]; root.Status.Sync.Status != "Synced" {
		t.Fatalf("the root is not synced: %s", root)
	}
	t.Log("all Applications have synced")
}

func (s scenario) settleAll(t *testing.T) map[string]argocd.Application {
	t.Helper()
	return s.settle(t, slices.Sorted(maps.Keys(s.repo.Applications(t))))
}

// settle refreshes the root and the named Applications, and waits for them.
func (s scenario) settle(t *testing.T, names []string) map[string]argocd.Application {
	t.Helper()
	s.rig.Refresh(t, names...)
	s.awaitIdle(t, names)
	// Refreshes take most of the test's time. One that is idle and synced after a refresh needs no more.
	unsynced := s.repo.Applications(t)
	maps.DeleteFunc(unsynced, func(name string, app argocd.Application) bool {
		return !slices.Contains(names, name) || app.Status.Sync.Status == "Synced" && app.Operation == nil
	})
	return s.repo.SettleOnly(t, func(app argocd.Application) bool {
		_, isUnsynced := unsynced[app.Name]
		return app.Name == scenarioRoot || isUnsynced
	})
}

// awaitIdle waits for one Application after another, because all together can outlast one wait on a busy machine.
func (s scenario) awaitIdle(t *testing.T, names []string) {
	t.Helper()
	for _, name := range names {
		s.rig.Until(t, func() error {
			app := s.rig.Hub.Get(t, argocd.ApplicationRef(name))
			if app == nil {
				return nil
			}
			refreshing := app.GetAnnotations()["argocd.argoproj.io/refresh"] != ""
			if refreshing || app.Object["operation"] != nil || app.GetDeletionTimestamp() != nil {
				return fmt.Errorf("%s is busy: %v", name, app)
			}
			return nil
		})
	}
}

// syncRoot creates, changes or prunes the named Applications, or all if none is named.
func (s scenario) syncRoot(t *testing.T, names []string) {
	t.Helper()
	var resources []string
	for _, name := range names {
		resources = append(resources, "{group: argoproj.io, kind: Application, namespace: argocd, name: "+name+"}")
	}
	const request = `{operation: {initiatedBy: {username: test}, sync: {prune: true, resources: [%s],
		syncOptions: [ApplyOutOfSyncOnly=true, Validate=false]}}}`
	s.rig.Hub.Patch(t, argocd.ApplicationRef(scenarioRoot), fmt.Sprintf(request, strings.Join(resources, ", ")))
	s.awaitIdle(t, []string{scenarioRoot})
	s.settle(t, nil)
}

// prediction is an entry of the fates in diff's JSON.
type prediction struct {
	place
	Fate, Reason string
}

func (s scenario) predict(t *testing.T) map[place]prediction {
	t.Helper()
	var report struct{ Fates []prediction }
	result := s.repo.Fleetgen(t, "diff", "--format", "json")
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil || result.Code != 1 {
		t.Fatalf("diff: %v: %+v", err, result)
	}
	predicted := map[place]prediction{}
	for _, p := range report.Fates {
		if p.Kind == "Application" {
			p.Cluster = ""
		}
		if _, twice := predicted[p.place]; twice {
			t.Errorf("diff has two fates for %v", p.place)
		}
		predicted[p.place] = p
	}
	return predicted
}

// judgeChange compares each object's prediction with its worst fate in the change's plays, and counts the fates.
func judgeChange(
	t *testing.T, change drawnChange, h history, places map[place]bool, predicted map[place]prediction,
	counts map[string]int,
) {
	t.Helper()
	for i, p := range change.plays {
		for at := range places {
			if !strings.Contains(at.Namespace+at.Name, p.name) {
				continue
			}
			var fates []string
			for _, twin := range change.plays {
				rename := strings.NewReplacer(p.name, twin.name).Replace
				fates = append(fates, h.fate(place{at.Cluster, at.Kind, rename(at.Namespace), rename(at.Name)}))
			}
			worst := slices.MaxFunc(fates, func(a, b string) int {
				return slices.Index(fatesByHarm, a) - slices.Index(fatesByHarm, b)
			})
			said, isNamed := predicted[at]
			if !isNamed {
				said.Fate = "untouched"
			}
			if said.Fate != worst {
				t.Errorf("%v: diff says %s (%s), but it was %v\nwas %+v, is %+v, wanted %+v\nchange: %s",
					at, said.Fate, said.Reason, fates, h.before[at], h.after[at], h.wanted[at], change)
			}
			if i == 0 && at.Kind != "Application" {
				counts[worst]++
				if len(slices.Compact(fates)) > 1 {
					counts["decided by the order"]++
				}
			}
		}
	}
}

// wantVariety fails if the changes are too few or too much alike to prove anything.
func wantVariety(t *testing.T, changes []drawnChange, counts map[string]int) {
	t.Helper()
	for _, change := range changes {
		leaf := change.start
		counts[change.kind]++
		counts["switching "+change.switched]++
		counts["option "+leaf.objects[0].syncOptions]++
		counts[fmt.Sprint("prune=", leaf.prune)]++
		counts[fmt.Sprint("uninstall=", leaf.uninstall)]++
		counts[fmt.Sprint("serverSide=", leaf.serverSide)]++
	}
	t.Logf("seed %d, %d changes: %v", *scenarioSeed, len(changes), counts)
	if len(changes) < fewestChanges {
		t.Errorf("%d changes, want at least %d", len(changes), fewestChanges)
	}
	needed := slices.Concat(fatesByHarm, []string{
		"decided by the order", "switching prune", "switching onDelete", "switching apply",
		"option Prune=false", "option Replace=true", "option Force=true", "option " + forcedReplace,
		"prune=true", "prune=false", "uninstall=true", "uninstall=false", "serverSide=true", "serverSide=false",
	})
	for _, kind := range changeKinds {
		needed = append(needed, kind.name)
	}
	for _, name := range needed {
		if counts[name] == 0 {
			t.Errorf("never drawn: %s", name)
		}
	}
}

// judgeDrift wants drift to name the objects in which the clusters differ from the fleet, and no others.
// One whose immutable field differs must be named as rejected: the server will not say what it would store for it.
func (s scenario) judgeDrift(t *testing.T, h history, places map[place]bool) {
	t.Helper()
	type difference struct{ Action, Kind, Namespace, Name string }
	var report struct {
		Objects  []difference
		Findings []struct{ Rule, Message, Kind, Namespace, Name string }
	}
	result := s.repo.Fleetgen(t, "drift", "--format", "json", "--hub", argocd.HubContext, "--request-timeout", "3m")
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil || result.Code != 1 {
		t.Fatalf("drift: %v: %+v", err, result)
	}
	unnamed := map[difference]bool{}
	unsynced := map[difference]bool{}
	rejected := map[difference]bool{}
	edited := s.immutableEdits()
	for at := range places {
		if action := h.driftAction(at); action == "changed" && edited[at] {
			rejected[difference{"", at.Kind, at.Namespace, at.Name}] = true
		} else if action != "" {
			unnamed[difference{action, at.Kind, at.Namespace, at.Name}] = true
		}
		if h.fate(at) == "refused" {
			unsynced[difference{"", at.Kind, at.Namespace, at.Name}] = true
		}
	}
	t.Logf("%d objects differ from the fleet", len(unnamed)+len(rejected))
	for _, object := range report.Objects {
		if !unnamed[object] {
			t.Errorf("drift names %v, wrongly or twice", object)
		}
		delete(unnamed, object)
	}
	for object := range unnamed {
		t.Errorf("drift does not name %v", object)
	}
	for _, finding := range report.Findings {
		object := difference{"", finding.Kind, finding.Namespace, finding.Name}
		if !unsynced[object] {
			t.Errorf("drift has a finding on an object that Argo CD did not refuse: %+v", finding)
		}
		if finding.Rule == "rejected" {
			delete(rejected, object)
		}
	}
	for object := range rejected {
		t.Errorf("drift does not call %v rejected", object)
	}
}

// immutableEdits finds the objects in which the change edits a field that cannot be updated.
func (s scenario) immutableEdits() map[place]bool {
	edited := map[place]bool{}
	for _, p := range s.plays {
		if leaf := p.after.source; p.kind == immutableEdit {
			edited[place{leaf.cluster, leaf.objects[0].kind, leaf.namespace, leaf.objects[0].name}] = true
		}
	}
	return edited
}
