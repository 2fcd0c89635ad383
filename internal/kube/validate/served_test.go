package validate

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/version"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/testenv/apiserver"
)

func ofKind(apiVersion, kind string) manifest.Object {
	object, _ := manifest.ObjectOf(map[string]any{"apiVersion": apiVersion, "kind": kind})
	return object
}

func checkServedVersions(t *testing.T, server *apiserver.Server) {
	info, err := apiserver.GetJSON[version.Info](t.Context(), server, "/version")
	if release, _ := ParseVersion(info.GitVersion); err != nil || release != DefaultVersion {
		t.Fatalf("the server is %s: %v", info.GitVersion, err)
	}
	versions, err := server.Versions(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	served := map[[2]string]bool{}
	for _, version := range versions {
		resources, err := server.Resources(t.Context(), version)
		if err != nil {
			t.Fatal(err)
		}
		for _, resource := range resources {
			served[[2]string{version.String(), resource.Kind}] = true
		}
	}
	for _, a := range apis {
		for kind := range strings.FieldsSeq(a.kinds) {
			key := [2]string{a.version, kind}
			if why := Unserved(ofKind(a.version, kind), Options{}); (why == nil) != served[key] {
				t.Errorf("%s: served is %t, but got %v", key, served[key], why)
			}
			delete(served, key)
		}
	}
	if len(served) > 0 {
		t.Errorf("the table lacks %v", served)
	}
}

func TestUnserved(t *testing.T) {
	const admission = "admissionregistration.k8s.io/"
	for _, c := range []struct {
		apiVersion, kind string
		version          Version
		listed, want     string
	}{
		{"policy/v1beta1", "PodDisruptionBudget", 24, "", ""},
		{"policy/v1beta1", "PodDisruptionBudget", 25, "", "since Kubernetes 1.25, and the cluster runs 1.25|Use policy/v1."},
		{"policy/v1beta1", "PodDisruptionBudget", 50, "policy/v1beta1", "Use policy/v1."},
		{"policy/v1beta1", "PodSecurityPolicy", 0, "", "Pod Security level"},
		{"extensions/v1beta1", "Ingress", 0, "", "Use networking.k8s.io/v1."},
		{"autoscaling/v2", "HorizontalPodAutoscaler", 22, "", "before Kubernetes 1.23"},
		{"flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema", 31, "", ""},
		{admission + "v1beta1", "MutatingAdmissionPolicy", 0, "", "off by default"},
		{admission + "v1beta1", "MutatingAdmissionPolicy", 0, admission + "v1beta1", ""},
		{admission + "v1alpha1", "MutatingAdmissionPolicy", 0, admission + "v1alpha1/MutatingAdmissionPolicy", ""},
		{admission + "v1", "MutatingAdmissionPolicy", 36, "", ""},
		{"apps/v1", "Deploymnet", 0, "apps/v1", "Did you mean `Deployment`?"},
		{"apps/v2", "Deployment", 0, "", "Use apps/v1."},
		{"app/v1", "Deployment", 0, "", "Use apps/v1."},
		{"v1", "Deployment", 0, "", "Use apps/v1."},
		{"apps/v2", "Deployment", newestKnown + 1, "", ""},
		{"scheduling.k8s.io/v1alpha1", "Workload", 35, "scheduling.k8s.io/v1alpha1", ""},
		{"serving.knative.dev/v1", "Service", 0, "", ""},
		{"gateway.networking.k8s.io/v1", "Gateway", 0, "", ""},
	} {
		got := ""
		if why := Unserved(ofKind(c.apiVersion, c.kind), Options{c.version, []string{c.listed}}); why != nil {
			got = why.Message + "|" + why.Remedy
		}
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%v: got %q", c, got)
		}
	}
}

func TestParseVersion(t *testing.T) {
	for text, want := range map[string]Version{
		"": DefaultVersion, "1.31": 31, "v1.30.4": 30, "v1.29.1-eks-1a2b": 29, "1.33.1+k3s1": 33,
		"1": 0, "2.0": 0, "1.0": 0, "1.x": 0, "latest": 0, "1.31 ": 0,
	} {
		if got, err := ParseVersion(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q: got %d, %v", text, got, err)
		}
	}
}
