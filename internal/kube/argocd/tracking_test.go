package argocd_test

import (
	"testing"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

func TestTrackingOf(t *testing.T) {
	for _, c := range []struct {
		metadata string
		want     argocd.Tracking
	}{
		{`{name: a, namespace: ns, annotations: {argocd.argoproj.io/tracking-id: "app:/K:ns/a"}}`,
			argocd.Tracking{Application: "app"}},
		{`{name: "a:b", annotations: {argocd.argoproj.io/tracking-id: "team_app:/K:ns/a:b"}}`,
			argocd.Tracking{Application: "team_app"}},
		{`{name: a, namespace: copy, annotations: {argocd.argoproj.io/tracking-id: "app:/K:ns/a"}}`, argocd.Tracking{}},
		{`{name: a, annotations: {argocd.argoproj.io/tracking-id: "app"}}`, argocd.Tracking{}},
		{`{name: a, labels: {app.kubernetes.io/instance: app}}`, argocd.Tracking{Application: "app", ByLabel: true}},
		{`{name: a}`, argocd.Tracking{}},
	} {
		objects, err := manifest.Parse([]byte("apiVersion: v1\nkind: K\nmetadata: " + c.metadata))
		if err != nil {
			t.Fatal(err)
		}
		got, marked := argocd.TrackingOf(objects[0].ID, objects[0].Fields)
		if got != c.want || marked != (c.want.Application != "") {
			t.Errorf("%s: got %+v, %v", c.metadata, got, marked)
		}
	}
}
