package charts

import (
	"testing"

	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/helm"
	"fleetgen/internal/kube/manifest"
)

func TestHandWrittenApplicationsClashOnlyInOneCluster(t *testing.T) {
	rendered := &render.Render{Leaves: []render.Leaf{
		{ID: tree.ID{App: "a", Env: "b", Cluster: "c"}, Facts: render.Facts{ClusterName: "c"}},
	}}
	to := func(name, cluster string) fleet.Installation {
		settings := manifest.Object{ID: manifest.ID{Kind: "ConfigMap", Name: "settings"}}
		result := helm.Result{
			Application: helm.Application{Object: manifest.Object{ID: manifest.ID{Name: name}}, Leaf: "a/b/c"},
			Destination: cluster,
			Releases:    []helm.Release{{Name: name, Chart: "chart web", Namespace: "ns", Objects: []manifest.Object{settings}}},
		}
		return fleet.Installation{Result: result, Owner: &rendered.Leaves[0], Cluster: render.Facts{ClusterName: cluster}}
	}
	if got := clashes(rendered, []fleet.Installation{to("one", "east"), to("two", "west")}); len(got) > 0 {
		t.Errorf("in two clusters: %s", got)
	}
	if got := clashes(rendered, []fleet.Installation{to("one", "east"), to("two", "east")}); len(got) != 1 {
		t.Errorf("in one cluster: %v", got)
	}
}
