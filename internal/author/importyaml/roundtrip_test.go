package importyaml

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fleetgen/evaluator"
	"fleetgen/internal/base/files"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/testenv"
)

func TestMain(m *testing.M) {
	evaluator.ServeIfWorker()
	os.Exit(m.Run())
}

// roundTrip imports a source into one leaf, and compares what was written with it afresh.
func roundTrip(t *testing.T, source Source) *Manifests {
	t.Helper()
	source.Leaf = "app/env/cluster"
	project := files.RealPath(t.TempDir())
	options := Options{FleetDir: filepath.Join(project, "fleet")}
	options.Render.Evaluator = evaluator.Options{Pkl: testenv.Program(t, "pkl"), Root: project}
	manifests, err := Read(source)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := Prove(t.Context(), manifests, options)
	if err == nil {
		err = plan.Write()
	}
	if err != nil {
		t.Fatal(err)
	}
	fleet, err := tree.Walk(options.FleetDir, "")
	if err != nil {
		t.Fatal(err)
	}
	rendered, err := render.Fleet(t.Context(), fleet, tree.Selection{}, options.Render)
	if err != nil {
		t.Fatal(err)
	}
	want := map[manifest.ID]manifest.Value{}
	for object := range manifests.all() {
		want[object.ID] = object.Fields
	}
	for _, file := range rendered.Leaves[0].Files {
		objects, err := manifest.Parse(file.Data)
		if err != nil || !manifest.Equal(objects[0].Fields, want[objects[0].ID]) {
			t.Errorf("%s differs from its source (%v)", file.Path, err)
		}
	}
	if rendered.FileCount() != len(want) {
		t.Errorf("%d objects became %d files", len(want), rendered.FileCount())
	}
	return manifests
}

func TestAwkwardStringsRoundTrip(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "awkward-strings.json"))
	var texts []string
	if err == nil {
		err = json.Unmarshal(data, &texts)
	}
	if err != nil {
		t.Fatal(err)
	}
	values, keys := map[string]string{}, map[string]string{}
	for i, text := range texts {
		values[fmt.Sprintf("key%d", i)], keys[text] = text, text
	}
	var stream bytes.Buffer
	for _, object := range []fields{
		{"apiVersion": "v1", "kind": "ConfigMap", "metadata": fields{"name": "values"}, "data": values},
		{"apiVersion": "v1", "kind": "ConfigMap", "metadata": fields{"name": "keys"}, "data": keys},
		{"apiVersion": "example.com/v1", "kind": "Note", "metadata": fields{"name": "both"}, "spec": keys, "list": texts},
	} {
		if err := json.NewEncoder(&stream).Encode(object); err != nil {
			t.Fatal(err)
		}
	}
	roundTrip(t, Source{Path: Stdin, Stream: &stream})
}

func TestArgoCDManifestsRoundTrip(t *testing.T) {
	manifests := roundTrip(t, Source{Path: testenv.Shared(t, "argocd/upstream/manifests/crds")})
	if manifests.ObjectCount() != 3 {
		t.Errorf("read %d objects, not the three CRDs", manifests.ObjectCount())
	}
}

func TestTheProofSeesEveryKindOfDifference(t *testing.T) {
	const kept = "{apiVersion: v1, kind: ConfigMap, metadata: {name: kept}}\n---\n"
	const changed = "{apiVersion: v1, kind: ConfigMap, metadata: {name: changed}, data: {a: %s}}\n---\n"
	source := kept + fmt.Sprintf(changed, `"1"`) + "{apiVersion: v1, kind: ConfigMap, metadata: {name: lost}}"
	output := kept + fmt.Sprintf(changed, "1") + "{apiVersion: v1, kind: ConfigMap, metadata: {name: extra}}"
	manifests, err := Read(Source{Path: Stdin, Stream: bytes.NewBufferString(source), Leaf: "a/b/c"})
	if err != nil {
		t.Fatal(err)
	}
	leaf := render.Leaf{ID: manifests.Leaves[0], Files: []render.File{{Path: "a/b/c/all.yaml", Data: []byte(output)}}}
	result, err := manifests.compare(&render.Render{Leaves: []render.Leaf{leaf}})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, object := range result.Objects {
		got = append(got, fmt.Sprint(object.ID.Name, " ", object.Action))
	}
	if want := "[changed changed extra added lost removed]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

// `imageTags` would reach the volume too, which only the render shows.
func TestAnAppThatTheLastPassWouldChangeDoesWithoutIt(t *testing.T) {
	const pod = `{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {
		containers: [{name: a, image: "model:1"}], volumes: [{name: b, image: {reference: "model:2"}}]}}`
	roundTrip(t, Source{Path: Stdin, Stream: bytes.NewBufferString(pod)})
}

func TestACRDStaysYAMLWhateverEndsItsLines(t *testing.T) {
	const crd = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: a}\n"
	for _, end := range []string{"\n", "\r\n", "\r"} {
		text := strings.ReplaceAll(crd, "\n", end)
		manifests, err := Read(Source{Path: Stdin, Stream: strings.NewReader(text), Leaf: "a/b/c"})
		if err != nil {
			t.Fatal(err)
		}
		options := Options{FleetDir: filepath.Join(t.TempDir(), "fleet")}
		options.Render.Evaluator.Pkl = testenv.Program(t, "pkl")
		plan, err := Prove(t.Context(), manifests, options)
		if err != nil || len(plan.YAMLFiles) != 1 {
			t.Errorf("with %q, got %v, %v", end, plan, err)
		}
	}
}
