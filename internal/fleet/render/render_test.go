package render

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"fleetgen/evaluator"
	"fleetgen/internal/base/files"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/testenv"
	"fleetgen/templates"
)

func TestMain(m *testing.M) {
	evaluator.ServeIfWorker()
	os.Exit(m.Run())
}

const settings = `configMaps { [module.app] { metadata { namespace = "ns" }; data { ["on"] = module.cluster } } }`

// project writes a root module and layers, by their directory, and returns how to render them.
func project(t *testing.T, root string, layers map[string]string) (*tree.Fleet, Options) {
	t.Helper()
	dir := files.RealPath(t.TempDir())
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	check(os.CopyFS(filepath.Join(dir, "templates"), templates.FS()))
	write := func(layer, text string) {
		check(os.MkdirAll(filepath.Join(dir, "fleet", layer), 0o755))
		check(os.WriteFile(filepath.Join(dir, "fleet", layer, "fleet.pkl"), []byte(text+"\n"), 0o644))
	}
	write("", "amends \"../templates/AppEnvCluster.pkl\"\n"+root)
	for layer, text := range layers {
		write(layer, "amends \"...\"\n"+text)
	}
	fleet, err := tree.Walk(filepath.Join(dir, "fleet"), filepath.Join(dir, "out"))
	check(err)
	return fleet, Options{Evaluator: evaluator.Options{Root: dir, Pkl: testenv.Program(t, "pkl")}}
}

func TestTheRenderIsTheSameHoweverItIsComputed(t *testing.T) {
	layers := map[string]string{}
	for i := range 210 { // enough for two workers
		layers[fmt.Sprintf("app%d/prod/c%d", i%7, i/7)] = ""
	}
	fleet, options := project(t, settings, layers)
	var steps atomic.Int64
	options.Progress = func() { steps.Add(1) }
	renderWith := func(jobs int, cacheDir string) *Render {
		options.Evaluator.Jobs, options.Evaluator.CacheDir = jobs, cacheDir
		rendered, err := Fleet(t.Context(), fleet, tree.Selection{}, options)
		if err != nil {
			t.Fatal(err)
		}
		return rendered
	}
	serial := renderWith(1, "")
	if serial.Size() != "210 leaves, 210 files" || steps.Load() != 210 {
		t.Fatalf("%s in %d steps", serial.Size(), steps.Load())
	}
	first := serial.Leaves[0].Files[0]
	if !strings.HasPrefix(first.Path, "app0/prod/c0/") || first.Objects[0].Name != "app0" {
		t.Errorf("the first file is %s, with %v", first.Path, first.Objects)
	}
	cacheDir := t.TempDir()
	for _, way := range []string{"in parallel", "from the cache"} {
		if !reflect.DeepEqual(renderWith(2, cacheDir), serial) {
			t.Errorf("the render %s differs", way)
		}
	}
}

func TestOneCauseIsOneProblemAndNoLeavesAreReturned(t *testing.T) {
	fleet, options := project(t, settings, map[string]string{
		"chat":        `deployments { ["chat"] { spec { replica = 3 } } }`,
		"chat/prod/a": "",
		"chat/prod/b": "",
		"mail/prod/a": "",
	})
	rendered, err := Fleet(t.Context(), fleet, tree.Selection{}, options)
	failure, failed := errors.AsType[*Failure](err)
	if !failed || len(failure.Problems) != 1 || len(rendered.Leaves) > 0 {
		t.Fatalf("got %d leaves and %v", len(rendered.Leaves), err)
	}
	p := failure.Problems[0]
	if p.File != filepath.Join(fleet.Dir, "chat", "fleet.pkl") || p.Line != 2 ||
		!strings.HasSuffix(p.Message, "did you mean `replicas`?") || failure.Summary() != "2 of 3 leaves failed" {
		t.Errorf("got %v; %s", p, failure.Summary())
	}
}

func TestTwoWritersClashOnlyInOneCluster(t *testing.T) {
	const shared = `configMaps { ["shared"] { metadata { namespace = "ns" } } }`
	for second, clash := range map[string]bool{"mail/prod/a": true, "mail/prod/b": false, "mail/dev/a": false} {
		fleet, options := project(t, shared, map[string]string{"chat/prod/a": "", second: ""})
		_, err := Fleet(t.Context(), fleet, tree.Selection{}, options)
		if (err != nil) != clash || clash && !strings.Contains(err.Error(), "has two writers in one cluster") {
			t.Errorf("beside %s: %v", second, err)
		}
	}
}

func TestALeafWritesOnlyInItsOwnFolders(t *testing.T) {
	leaf := tree.ID{App: "a", Env: "b", Cluster: "c"}
	for name, safe := range map[string]bool{
		"a/b/c/x.yaml":                      true,
		"_argocd/c/x.yaml":                  true,
		"a/b/cc/x.yaml":                     false,
		"a/b/c/../d/x.yaml":                 false,
		"/a/b/c/x.yaml":                     false,
		"a/b/c/.GIT/config":                 false,
		"a/b/c/x\n.yaml":                    false,
		"a/b/c/" + strings.Repeat("x", 256): false,
	} {
		if reason := unsafePath(leaf.String()+"/", name); (reason == "") != safe {
			t.Errorf("%q: %q", name, reason)
		}
	}
}
