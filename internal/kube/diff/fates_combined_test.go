package diff

import (
	"strings"
	"testing"
)

func TestFatesOfCombinedChanges(t *testing.T) {
	const prune = "automated: {prune: true}"
	pod := func(spec string) []string {
		return []string{thing("apps/v1 Deployment web", "", "spec: {template: {spec: {containers: [{name: a}], "+spec+"}}}")}
	}
	claim := func(metadata string) []string {
		return []string{thing("v1 PersistentVolumeClaim data", metadata, ""), thing("v1 ConfigMap stays", "", "")}
	}
	settings := func(value string) []string { return []string{thing("v1 ConfigMap c", "", "data: {a: "+value+"}")} }
	const server = "https://bob:hunter2@k8s.example.com"
	for name, c := range map[string]struct {
		before, after leaf
		want          string
		unlisted      bool
	}{
		"a move keeps its fields' dangers": {
			leaf{name: "old", objects: pod("hostPID: false")}, leaf{name: "new", objects: pod("hostPID: true")},
			"updated Deployment/ns/web !host-access", false,
		},
		"a claim becomes a hook": {
			leaf{policy: prune, objects: claim("")},
			leaf{policy: prune, objects: claim("annotations: {argocd.argoproj.io/hook: PreSync}")},
			"recreated PersistentVolumeClaim/ns/data !removed-volume-claim", false,
		},
		"an edit does not hide a deletion": {
			leaf{policy: prune, objects: settings("x")}, leaf{policy: prune, namespace: "other", objects: settings("z")},
			"deleted ConfigMap/ns/c", true,
		},
		"a destination's password": {
			leaf{server: server, objects: settings("x")}, leaf{server: server, objects: settings("z")},
			"updated ConfigMap/ns/c@https://***@k8s.example.com", false,
		},
	} {
		result, err := Compare(filesOf([]leaf{c.before}, []leaf{c.after}))
		if err != nil {
			t.Fatal(err)
		}
		if got := fatesIn(t, result); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s", name, got)
		}
		for _, fate := range result.Fates {
			if fate.Fate == "deleted" && fate.ID.Kind == "ConfigMap" && fate.Unlisted != c.unlisted {
				t.Errorf("%s: the text would leave out %v", name, fate)
			}
		}
	}
}
