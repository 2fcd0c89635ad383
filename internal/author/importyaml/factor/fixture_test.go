package factor

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"fleetgen/evaluator"
	"fleetgen/internal/base/files"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/pkl/typegen"
	"fleetgen/internal/testenv"
	"fleetgen/templates"
)

func TestMain(m *testing.M) {
	evaluator.ServeIfWorker()
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func instanceOf(t *testing.T, leaf, yaml string) Instance {
	t.Helper()
	id, _ := tree.ParseID(leaf)
	objects, err := manifest.Parse([]byte(yaml))
	must(t, err)
	return Instance{id, objects}
}

func factored(t *testing.T, instances []Instance) Result {
	t.Helper()
	result, err := Modules(instances, Options{Module: "fleet.pkl"})
	must(t, err)
	return result
}

// finished is factored for a fleet that has all features.
func finished(t *testing.T, instances []Instance) Result {
	t.Helper()
	all := func(string) Features { return Features{Upstream: true, Finish: true, ImageTags: true} }
	result, err := Modules(instances, Options{Module: "fleet.pkl", Features: all})
	must(t, err)
	return result
}

// listing joins the modules whose paths start with prefix, each under its path.
func listing(result Result, prefix string) string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(result.Modules)) {
		if strings.HasPrefix(name, prefix) {
			fmt.Fprintf(&text, "-- %s --\n%s", name, result.Modules[name])
		}
	}
	return text.String()
}

// prove checks with the real Pkl that the modules are formatted, and render instances. It returns the fleet.
func prove(t *testing.T, instances []Instance, result Result) (fleet string) {
	t.Helper()
	pkl, root := testenv.Program(t, "pkl"), files.RealPath(t.TempDir())
	fleet = filepath.Join(root, "fleet")
	must(t, os.CopyFS(filepath.Join(root, "templates"), templates.FS()))
	files, flat := maps.Clone(result.Modules), map[string][]byte{}
	maps.Copy(files, result.YAML)
	// Each leaf has a cluster to itself, so that unrelated cases do not clash.
	files["fleet.pkl"] = []byte("amends \"../templates/AppEnvCluster.pkl\"\n\nclusterName = module.path.join(\"-\")\n")
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(fleet, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(fleet, name), text, 0o644))
		if result.YAML[name] == nil {
			flat[strings.ReplaceAll(name, "/", "_")] = text
		}
	}
	formatted, err := typegen.Format(t.Context(), pkl, flat)
	must(t, err)
	for name, text := range flat {
		if !bytes.Equal(text, formatted[name]) {
			t.Errorf("pkl format changes %s: %s", name, firstDifference(text, formatted[name]))
		}
	}

	var modules []string
	for _, instance := range instances {
		modules = append(modules, filepath.Join(fleet, instance.Leaf.String(), "fleet.pkl"))
	}
	var renders sync.Map
	must(
		t,
		evaluator.Evaluate(
			t.Context(),
			evaluator.Options{Root: root, Pkl: pkl},
			modules,
			func(r evaluator.Result) { renders.Store(r.Module, r) },
		),
	)
	for i, instance := range instances {
		stored, _ := renders.Load(modules[i])
		rendered, _ := stored.(evaluator.Result)
		if wrong := mismatch(instance, rendered); wrong != "" {
			t.Fatalf("%s: %s\n%.6000s", instance.Leaf, wrong, listing(result, instance.Leaf.App+"/"))
		}
	}
	return fleet
}

func mismatch(instance Instance, rendered evaluator.Result) string {
	if rendered.Err != nil {
		return fmt.Sprint(rendered.Err, rendered.Err.Detail, rendered.Err.Frames)
	}
	if len(rendered.Files) != len(instance.Objects) {
		return fmt.Sprintf("%d objects became %v", len(instance.Objects), slices.Sorted(maps.Keys(rendered.Files)))
	}
	got := map[manifest.ID]manifest.Value{}
	for name, text := range rendered.Files {
		objects, err := manifest.Parse(text)
		if err != nil || len(objects) != 1 {
			return fmt.Sprintf("%s holds %d objects: %v", name, len(objects), err)
		}
		got[objects[0].ID] = objects[0].Fields
	}
	for _, want := range instance.Objects {
		if !manifest.Equal(want.Fields, got[want.ID]) {
			return fmt.Sprint(
				want.ID,
				": ",
				firstDifference(manifest.AppendYAML(nil, want.Fields), manifest.AppendYAML(nil, got[want.ID])),
			)
		}
	}
	return ""
}

func firstDifference(want, got []byte) string {
	i := 0
	for i < min(len(want), len(got)) && want[i] == got[i] {
		i++
	}
	i = bytes.LastIndexByte(want[:i], '\n') + 1
	return fmt.Sprintf("\n%.300s\nbecame\n%.300s", want[i:], got[i:])
}
