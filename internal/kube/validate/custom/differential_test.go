package custom

import (
	"encoding/json"
	"flag"
	"testing"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/violation"
	"fleetgen/internal/testenv/apiserver"
	"fleetgen/internal/testenv/differential"
)

var (
	mutantCount = flag.Int("mutants", 1500, "how many mutants to make")
	randomSeed  = flag.Uint64("random", 1, "which mutants to make")
)

func TestAgainstServer(t *testing.T) {
	server := apiserver.ForTest(t)
	for _, crd := range load("crds.yaml") {
		if err := server.InstallCRD(t.Context(), must(json.Marshal(crd.Fields))); err != nil {
			t.Fatal(err)
		}
	}
	definitions := imported(t)
	judge := func(object manifest.Object) []violation.Violation {
		return must(definitions[object.ID.Kind].SchemaFor(object)).Validate(t.Context(), object)
	}
	mutants := differential.Mutants(load("objects.yaml"), *mutantCount, *randomSeed)
	differential.Compare(t, server, mutants, judge).Require(t, *mutantCount/3, 100)
}
