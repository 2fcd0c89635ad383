package fleet

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"fleetgen/evaluator"
	"fleetgen/internal/base/files"
	"fleetgen/internal/fleet/outdir"
	"fleetgen/internal/testenv"
	"fleetgen/templates"
)

func TestMain(m *testing.M) {
	evaluator.ServeIfWorker()
	os.Exit(m.Run())
}

// withLeaf writes a project whose one leaf has the given body, and opens it as a front end without a console would.
func withLeaf(t *testing.T, dir, body string) *Fleet {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	if !files.Exists(filepath.Join(dir, "templates")) {
		check(os.CopyFS(filepath.Join(dir, "templates"), templates.FS()))
	}
	check(os.MkdirAll(filepath.Join(dir, "fleet/a/b/c"), 0o755))
	check(os.WriteFile(filepath.Join(dir, "fleet/fleet.pkl"), []byte(`amends "../templates/AppEnvCluster.pkl"`), 0o644))
	check(os.WriteFile(filepath.Join(dir, "fleet/a/b/c/fleet.pkl"), []byte("amends \"...\"\n"+body), 0o644))
	settings := Settings{NoCache: true, Evaluator: evaluator.Options{Pkl: testenv.Program(t, "pkl")}}
	f, err := Open(In(filepath.Join(dir, "fleet")), settings)
	check(err)
	return f
}

func TestALeafIsEmptiedOnlyIfThatIsAllowed(t *testing.T) {
	dir := t.TempDir()
	if _, err := withLeaf(t, dir, `configMaps { ["x"] {} }`).Write(t.Context(), false); err != nil {
		t.Fatal(err)
	}
	emptied, folder := withLeaf(t, dir, ""), filepath.Join(dir, "out/a/b/c")
	_, err := emptied.Write(t.Context(), false)
	if err == nil || !strings.Contains(err.Error(), "now renders none") || !files.Exists(folder) {
		t.Fatalf("got %v", err)
	}
	if _, err := emptied.Write(t.Context(), true); err != nil || files.Exists(folder) {
		t.Fatalf("when allowed: %v", err)
	}
}

func TestConcurrentWritesTakeTurns(t *testing.T) {
	f := withLeaf(t, t.TempDir(), `configMaps { ["x"] {} }`)
	var writers sync.WaitGroup
	var created [2]int
	for i := range created {
		writers.Go(func() {
			plan, err := f.Write(t.Context(), false)
			if err != nil {
				t.Error(err)
				return
			}
			created[i] = plan.Count(outdir.Create)
		})
	}
	writers.Wait()
	if created[0]+created[1] != 1 {
		t.Errorf("the runs created %v files", created)
	}
}
