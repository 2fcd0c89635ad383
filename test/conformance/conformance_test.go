package conformance

import (
	"path/filepath"
	"strings"
	"testing"

	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/testenv"
	"fleetgen/internal/testenv/apiserver"
)

func TestAgainstRealServer(t *testing.T) {
	server := apiserver.ForTest(t)
	samples := render(t, "testdata/samples")
	example := render(t, filepath.Join(testenv.Root(), "fleet"))
	survey := surveySamples(t)

	t.Run("every typed kind is accepted", func(t *testing.T) {
		for _, name := range survey.EmptyCollections {
			t.Errorf("%s has no sample in testdata/samples/fleet.pkl", name)
		}
		acceptsAll(t, server, samples)
	})
	t.Run("the example fleet is accepted", func(t *testing.T) {
		acceptsAll(t, server, filter(t, example, false))
	})
	t.Run("Argo CD's CRDs", func(t *testing.T) { checkArgoCD(t, server, example) })
	t.Run("validation is strict", func(t *testing.T) {
		err := server.Validate(t.Context(), []byte("{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, dta: {}}"))
		if err == nil || !strings.Contains(err.Error(), `unknown field "dta"`) {
			t.Errorf("a misspelt field gave %v", err)
		}
	})
	t.Run("scopes match", func(t *testing.T) {
		for _, manifest := range samples {
			kind := decode(t, manifest).GroupVersionKind()
			resource, err := server.Resource(t.Context(), kind)
			if err != nil {
				t.Fatal(err)
			}
			if scoped, known := kinds.ClusterScoped(kind.Group, kind.Kind); !known || scoped == resource.Namespaced {
				t.Errorf("%s: scoped %t, known %t; the server says namespaced %t", kind, scoped, known, resource.Namespaced)
			}
		}
	})
	t.Run("corrections hold", func(t *testing.T) { checkCorrections(t, server, samples, survey.Fields) })
}

func acceptsAll(t *testing.T, server *apiserver.Server, manifests map[string][]byte) {
	t.Helper()
	if len(manifests) == 0 {
		t.Error("there is nothing to validate")
	}
	for path, manifest := range manifests {
		if err := server.Validate(t.Context(), manifest); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
	t.Logf("%d objects", len(manifests))
}
