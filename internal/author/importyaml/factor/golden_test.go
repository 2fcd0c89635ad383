package factor

import (
	"flag"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"fleetgen/evaluator"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/fleet/tree"
	rules "fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/inspect/lint/sourcerules"
	"fleetgen/internal/testenv"
)

var update = flag.Bool("update", false, "rewrite the modules in testdata")

// An archive holds sources, named after their leaves, and then the modules that they should become.
// In a source, $ENV and $CLUSTER stand for the leaf's names. Archives named finish* may use all features.
func TestGoldenModules(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txtar")
	must(t, err)
	var all []Instance
	results := Result{Modules: map[string][]byte{}}
	for _, file := range files {
		archive, err := txtar.ParseFile(file)
		must(t, err)
		sources, golden := &txtar.Archive{Comment: archive.Comment}, &txtar.Archive{}
		var leaves []string
		streams := map[string]string{}
		for _, part := range archive.Files {
			if path.Ext(part.Name) == ".pkl" {
				golden.Files = append(golden.Files, part)
				continue
			}
			sources.Files = append(sources.Files, part)
			for leaf := range strings.FieldsSeq(part.Name) {
				if streams[leaf] == "" {
					leaves = append(leaves, leaf)
				}
				id, _ := tree.ParseID(leaf)
				streams[leaf] += "---\n" + strings.NewReplacer("$ENV", id.Env, "$CLUSTER", id.Cluster).Replace(string(part.Data))
			}
		}
		var instances []Instance
		for _, leaf := range leaves {
			instances = append(instances, instanceOf(t, leaf, streams[leaf]))
		}
		all = append(all, instances...)
		result := factored(t, instances)
		if strings.HasPrefix(filepath.Base(file), "finish") {
			result = finished(t, instances)
		}
		maps.Copy(results.Modules, result.Modules)
		got := listing(result, "")
		if *update {
			must(t, os.WriteFile(file, append(txtar.Format(sources), got...), 0o644))
		} else if want := txtar.Format(golden); got != string(want) {
			t.Errorf("%s (-update rewrites it): %s", file, firstDifference(want, []byte(got)))
		}
	}
	checkNoRedundancy(t, prove(t, all, results))
}

func checkNoRedundancy(t *testing.T, dir string) {
	t.Helper()
	f, err := fleet.Open(fleet.In(dir), fleet.Settings{
		Evaluator: evaluator.Options{Root: filepath.Dir(dir), Pkl: testenv.Program(t, "pkl")},
		NoCache:   true,
	})
	must(t, err)
	rendered, err := f.Render(t.Context())
	must(t, err)
	baseline := fleet.NewBaseline(rendered.Leaves)
	input := &sourcerules.Input{Fleet: f, Sources: sources.New(f.Tree), Leaves: f.Tree.Leaves, Baseline: baseline}
	findings, err := sourcerules.Check(t.Context(), input)
	must(t, err)
	for _, finding := range findings {
		if finding.Rule == rules.RedundantOverride || finding.Rule == rules.DeadPredicate ||
			finding.Rule == rules.SwallowedDefault {
			t.Errorf("%s:%d: %s: %s", finding.File, finding.Line, finding.Rule, finding.Message)
		}
	}
}
