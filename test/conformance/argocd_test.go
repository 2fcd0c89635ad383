package conformance

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"fleetgen/internal/testenv"
	"fleetgen/internal/testenv/apiserver"
)

// checkArgoCD installs Argo CD's CRDs, and has the server judge everything that needs them.
func checkArgoCD(t *testing.T, server *apiserver.Server, example map[string][]byte) {
	crds := testenv.Shared(t, "argocd/upstream/manifests/crds")
	for _, name := range []string{"application-crd.yaml", "appproject-crd.yaml"} {
		if err := server.InstallCRD(t.Context(), readFile(t, filepath.Join(crds, name))); err != nil {
			t.Fatal(err)
		}
	}
	samples := render(t, "testdata/argocd")

	for fleet, manifests := range map[string]map[string][]byte{"the example": example, "the samples": samples} {
		t.Run(fleet, func(t *testing.T) {
			leaves, applications := map[string]bool{}, 0
			for path := range manifests {
				if strings.HasPrefix(path, "_argocd/") {
					applications++
				} else {
					leaves[filepath.Dir(path)] = true
				}
			}
			if applications < len(leaves) {
				t.Errorf("%d leaves have %d Applications", len(leaves), applications)
			}
			acceptsAll(t, server, filter(t, manifests, true))
		})
	}
	t.Run("both typed kinds have a sample", func(t *testing.T) {
		for _, kind := range []string{"Application", "AppProject"} {
			if path := "typed/test/hub/sample-argoproj.io-" + kind + ".yaml"; samples[path] == nil {
				t.Errorf("%s was not rendered", path)
			}
		}
	})
	t.Run("the Applications in the docs", func(t *testing.T) {
		page, manifests := readFile(t, filepath.Join(testenv.Root(), "docs", "argocd.md")), map[string][]byte{}
		for _, block := range regexp.MustCompile("(?ms)^```yaml\n(apiVersion: argoproj.*?)^```$").FindAllSubmatch(page, -1) {
			manifests[decode(t, block[1]).GetName()] = block[1]
		}
		acceptsAll(t, server, manifests)
	})
	t.Run("validation is strict", func(t *testing.T) {
		misspelt := bytes.Replace(samples["_argocd/own/every.option.yaml"], []byte("selfHeal"), []byte("selfheal"), 1)
		if err := server.Validate(t.Context(), misspelt); err == nil || !strings.Contains(err.Error(), "unknown field") {
			t.Errorf("a misspelt field gave %v", err)
		}
	})
}

func TestSamplesSetEveryArgoCDAndHelmOption(t *testing.T) {
	if unset := pkl(t, "eval", "testdata/options.pkl"); len(unset) > 0 {
		t.Errorf("no leaf in testdata/argocd sets %s", unset)
	}
}

// filter returns the manifests of Argo CD's kinds, or all the others.
func filter(t *testing.T, manifests map[string][]byte, argoCD bool) map[string][]byte {
	kept := maps.Clone(manifests)
	maps.DeleteFunc(kept, func(_ string, manifest []byte) bool {
		return (decode(t, manifest).GroupVersionKind().Group == "argoproj.io") != argoCD
	})
	return kept
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}
