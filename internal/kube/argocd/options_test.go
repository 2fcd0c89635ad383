package argocd

import (
	"testing"

	"fleetgen/internal/kube/manifest"
)

func parsed(t *testing.T, text string) manifest.Object {
	t.Helper()
	objects, err := manifest.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return objects[0]
}

func withPolicy(t *testing.T, policy string) Application {
	const head = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: a}\n"
	return ReadApplication(parsed(t, head+"spec: {syncPolicy: {"+policy+"}}"))
}

func withOptions(t *testing.T, options string) manifest.Object {
	const head = "apiVersion: v1\nkind: ConfigMap\n"
	return parsed(t, head+"metadata: {name: a, annotations: {"+SyncOptionsAnnotation+": '"+options+"'}}")
}

func TestApplyOf(t *testing.T) {
	for _, test := range []struct {
		application, object, live string
		want                      Apply
	}{
		{"", "", "", Apply{}},
		{"ServerSideApply=true", "", "", Apply{Method: ServerSideApply}},
		{"ServerSideApply=true", "ServerSideApply=false", "", Apply{}},
		{"", "", "ServerSideApply=true", Apply{}},
		{"ServerSideApply=true", "Replace=true", "", Apply{Method: Replace}},
		{"Replace=true", "Replace=false", "", Apply{Method: Replace}},
		{"Force=true", "", "", Apply{}},
		{"", "", "Force=true, Replace=true", Apply{Method: Replace, Force: true}},
	} {
		application := withPolicy(t, "syncOptions: ["+test.application+"]")
		if got := application.ApplyOf(withOptions(t, test.object), withOptions(t, test.live)); got != test.want {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

func TestPrunes(t *testing.T) {
	for _, test := range []struct {
		policy, object string
		want           bool
	}{
		{"automated: {prune: true}", "", true},
		{"automated: {}", "", false},
		{"automated: {prune: true, enabled: false}", "", false},
		{"automated: {prune: true}", "Prune=false", false},
		{"automated: {prune: true}, syncOptions: [Prune=false]", "", false},
		{"automated: {prune: true}, syncOptions: [Prune=false]", "Prune=confirm", true},
	} {
		if got := withPolicy(t, test.policy).Prunes(withOptions(t, test.object)); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}
