package charts

import (
	"testing"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/helm"
	"fleetgen/internal/kube/manifest"
)

func TestHandWrittenApplicationsClashOnlyInOneCluster(t *testing.T) {
	rendered := &render.Render{Leaves: []render.Leaf{
		{ID: tree.ID{App: "a", Env: "b", Cluster: "c"}, Facts: render.Facts{ClusterName: "c"}},
	}}
	to := func(name, cluster string) helm.Result {
		settings := manifest.Object{ID: manifest.ID{Kind: "ConfigMap", Name: "settings"}}
		return helm.Result{
			Application: helm.Application{Object: manifest.Object{ID: manifest.ID{Name: name}}, Leaf: "a/b/c"},
			Destination: cluster,
			Releases:    []helm.Release{{Name: name, Chart: "chart web", Namespace: "ns", Objects: []manifest.Object{settings}}},
		}
	}
	if got := clashes(rendered, []helm.Result{to("one", "east"), to("two", "west")}); len(got) > 0 {
		t.Errorf("in two clusters: %s", got)
	}
	if got := clashes(rendered, []helm.Result{to("one", "east"), to("two", "east")}); len(got) != 1 {
		t.Errorf("in one cluster: %v", got)
	}
}
