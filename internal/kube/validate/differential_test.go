package validate

import (
	"flag"
	"slices"
	"testing"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/violation"
	"fleetgen/internal/testenv/apiserver"
	"fleetgen/internal/testenv/differential"
)

var (
	seedFiles   = flag.String("seeds", "testdata/seeds/*.yaml", "the valid objects to mutate")
	mutantCount = flag.Int("mutants", 6000, "how many mutants to make")
	randomSeed  = flag.Uint64("random", 1, "which mutants to make")
)

func TestAgainstServer(t *testing.T) {
	server := apiserver.ForTest(t)
	judge := func(object manifest.Object) []violation.Violation {
		found, _ := Object(object, Options{})
		return found
	}
	t.Run("versions", func(t *testing.T) { checkServedVersions(t, server) })
	t.Run("mutants", func(t *testing.T) {
		mutants := differential.Mutants(differential.ReadSeeds(t, *seedFiles), *mutantCount, *randomSeed)
		tally := differential.Compare(t, server, mutants, judge)
		tally.Require(t, *mutantCount/3, 95)
		if total := tally.Total(); total.ByRule.Refused <= total.ByDecoding.Refused {
			t.Error("most refusals should be for a rule, not for a wrong type")
		}
	})
	ruleless := differential.ReadSeeds(t, "testdata/ruleless.yaml")
	t.Run("kinds without rules", func(t *testing.T) {
		tally := differential.Compare(t, server, differential.Mutants(ruleless, 600, *randomSeed), judge)
		total := tally.Total()
		t.Logf("accepted %d; caught %s for a rule and %s in decoding", total.Accepted, total.ByRule, total.ByDecoding)
		if total.ByDecoding.Refused == 0 || total.ByDecoding.Caught < total.ByDecoding.Refused {
			t.Errorf("decoding missed some:\n%s", tally)
		}
	})
	t.Run("names", func(t *testing.T) {
		seeds := slices.Concat(ruleless, differential.ReadSeeds(t, "testdata/seeds/*.yaml"))
		if tally := differential.Compare(t, server, renamed(seeds), judge); len(tally.Misses) > 0 {
			t.Error(tally)
		}
	})
}
