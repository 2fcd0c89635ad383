package objectref

import (
	"strings"
	"testing"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
)

func TestOne(t *testing.T) {
	leaf := render.Leaf{ID: tree.ID{App: "a", Env: "dev", Cluster: "c1"}, Files: []render.File{{Objects: []manifest.ID{
		{Group: "apps", Kind: "Deployment", Name: "chat"},
		{Group: "networking.k8s.io", Kind: "NetworkPolicy", Name: "chat"},
		{Group: "networking.k8s.io", Kind: "Ingress", Name: "chat"},
		{Kind: "ConfigMap", Namespace: "one", Name: "chat"},
		{Kind: "ConfigMap", Namespace: "two", Name: "chat"},
		{Kind: "Service", Namespace: "one", Name: "web"},
		{Group: "serving.knative.dev", Kind: "Service", Namespace: "one", Name: "web"},
	}}}}
	leaf.Application.DestinationNamespace = "home"
	for typed, want := range map[string]string{
		"Deployment/chat":      "found Deployment/chat",
		"deployments/Chat":     "found Deployment/chat",
		"deploy/home/chat":     "found Deployment/chat",
		"networkpolicies/chat": "found NetworkPolicy/chat",
		"ingresses/c*":         "found Ingress/chat",
		"cm/two/chat":          "found ConfigMap/two/chat",
		"Service.core/web":     "found Service/one/web",
		"ConfigMap/chat":       "choose one of: ConfigMap/one/chat, ConfigMap/two/chat",
		"Service/web":          "choose one of: Service.core/one/web, Service.serving.knative.dev/one/web",
		"*/chat":               "is ambiguous in a/dev/c1",
		"Deploymnet/chat":      "nearest: Deployment/chat",
		"deploy/caht":          "nearest: Deployment/chat",
		"ConfigMap/tow/chat":   "nearest: ConfigMap/two/chat",
		"chat":                 "want KIND/NAME",
		"Deployment/":          "want KIND/NAME",
		"Deployment/[":         "malformed glob",
	} {
		var match Match
		ref, err := Parse(typed)
		if err == nil {
			match, err = ref.One(leaf)
		}
		got := "found " + match.ID.String()
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}
