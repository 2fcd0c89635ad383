package argocd

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/testenv"
	"fleetgen/internal/testenv/argocd"
)

// setsNamespace has a controller of its own, so a case sees only its own clusters, and nothing connects to them.
const setsNamespace = "sets"

var documentSeparator = regexp.MustCompile(`(?m)^---\n`)

func setRef(namespace, name string) argocd.Ref {
	return argocd.Ref{APIVersion: "argoproj.io/v1alpha1", Kind: "ApplicationSet", Namespace: namespace, Name: name}
}

// TestAppsetCases gives each case of internal/appset to the controller and to `fleetgen appset`.
// The cases take turns, because their clusters' names collide.
func TestAppsetCases(t *testing.T) {
	t.Parallel()
	rig := argocd.ForTest(t)
	rig.AddSetController(t, setsNamespace)
	dirs, err := filepath.Glob(filepath.Join(testenv.Root(), "internal", "appset", "testdata", "cases", "*"))
	if err != nil || len(dirs) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, dir := range dirs {
		t.Run(filepath.Base(dir), func(t *testing.T) { compareCase(t, rig, dir) })
	}
	t.Run("values of a matrix's second child", func(t *testing.T) { showKnownDifference(t, rig) })
}

// showKnownDifference holds docs/appset.md to the one difference that it names between the two versions.
func showKnownDifference(t *testing.T, rig *argocd.Rig) {
	repo := rig.NewRepo(t, "second-child")
	text := fmt.Sprintf(`{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: second, namespace: %s},
  spec: {
    generators: [{matrix: {generators: [{list: {elements: [{site: oslo}]}}, {clusters: {values: {of: "{{site}}"}}}]}}],
    template: {metadata: {name: "second-{{name}}"}, spec: {
      project: default, source: {repoURL: %q, path: "{{values.of}}"}, destination: {server: "{{server}}"}}}}}`,
		setsNamespace, repo.URL)
	repo.Write(t, "set.yaml", text)
	ours := parseObject(t, repo.Shell(t, "fleetgen appset set.yaml")).Object
	set := setRef(setsNamespace, "second")
	rig.Hub.Create(t, text)
	awaitCondition(t, rig, set, "ResourcesUpToDate")
	theirs := generatedBy(t, rig, set)["second-in-cluster"]
	pathOf := func(app map[string]any) string { return manifest.TextAt(app, "spec", "source", "path") }
	if pathOf(ours) != "oslo" || pathOf(theirs) != "{{site}}" {
		t.Errorf("fleetgen gives the path %q, and the controller %q", pathOf(ours), pathOf(theirs))
	}
}

func compareCase(t *testing.T, rig *argocd.Rig, dir string) {
	has := func(name string) bool { _, err := os.Stat(filepath.Join(dir, name)); return err == nil }
	repo := rig.NewRepo(t, filepath.Base(dir))
	if has("repo") {
		repo.Shell(t, `cp -R "$1/repo/." .`, dir)
		repo.Push(t)
	}
	adapt := strings.NewReplacer(exampleURL, repo.URL, "namespace: argocd\n", "namespace: "+setsNamespace+"\n").Replace
	// give passes a file of the case to both sides, and returns its last object.
	give := func(name string) (last argocd.Ref) {
		text := adapt(readText(t, filepath.Join(dir, name)))
		repo.Write(t, name, text)
		for _, document := range documentSeparator.Split(text, -1) {
			object := parseObject(t, document)
			last = argocd.Ref{
				APIVersion: object.GetAPIVersion(), Kind: object.GetKind(), Namespace: setsNamespace, Name: object.GetName(),
			}
			rig.Hub.Create(t, document)
		}
		return last
	}
	args := []string{"appset", "appset.yaml", "--repo", repo.URL + "=."}
	if has("clusters.yaml") {
		give("clusters.yaml")
		args = append(args, "--clusters", "clusters.yaml")
		defer repo.Shell(t, "kubectl delete --wait=false -f clusters.yaml")
	}
	set := give("appset.yaml")
	ours := repo.Fleetgen(t, args...)

	if has("expected-error.txt") {
		word := strings.TrimSpace(readText(t, filepath.Join(dir, "expected-error.txt")))
		if ours.Code != 2 || !strings.Contains(ours.Stderr, word) {
			t.Errorf("got %+v, want an error with %q", ours, word)
		}
		if message := awaitCondition(t, rig, set, "ErrorOccurred"); !strings.Contains(message, word) {
			t.Errorf("the controller says %q, without %q", message, word)
		}
		return
	}
	if ours.Code != 0 || ours.Stdout == "" {
		t.Fatalf("got %+v", ours)
	}
	want := map[string]map[string]any{}
	for _, document := range documentSeparator.Split(ours.Stdout, -1) {
		app := parseObject(t, document)
		want[app.GetName()] = app.Object
	}
	awaitCondition(t, rig, set, "ResourcesUpToDate")
	// The controller may first have seen only some of the clusters.
	rig.Until(t, func() error {
		if got := generatedBy(t, rig, set); !reflect.DeepEqual(got, want) {
			return fmt.Errorf("the controller generates\n%v\nand fleetgen\n%v", got, want)
		}
		return nil
	})
}

func parseObject(t *testing.T, document string) *unstructured.Unstructured {
	t.Helper()
	object := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(document), object); err != nil {
		t.Fatal(err)
	}
	return object
}

// awaitCondition waits until a condition of a set is true, and returns its message.
func awaitCondition(t *testing.T, rig *argocd.Rig, set argocd.Ref, kind string) (message string) {
	t.Helper()
	rig.Until(t, func() error {
		conditions := manifest.ListAt(rig.Hub.Get(t, set).Object, "status", "conditions")
		for _, condition := range conditions {
			if manifest.TextAt(condition, "type") == kind && manifest.TextAt(condition, "status") == "True" {
				message = manifest.TextAt(condition, "message")
				return nil
			}
		}
		return fmt.Errorf("%s is not true of %s: %v", kind, set, conditions)
	})
	return message
}

// generatedBy returns a set's Applications by name, without what only a live object has.
func generatedBy(t *testing.T, rig *argocd.Rig, set argocd.Ref) map[string]map[string]any {
	t.Helper()
	apps := map[string]map[string]any{}
	all := argocd.Ref{APIVersion: set.APIVersion, Kind: "Application", Namespace: set.Namespace}
	for _, app := range rig.Hub.List(t, all) {
		if owners := app.GetOwnerReferences(); len(owners) != 1 || owners[0].Name != set.Name {
			continue
		}
		delete(app.Object, "status")
		for _, key := range []string{
			"creationTimestamp", "generation", "managedFields", "ownerReferences", "resourceVersion", "uid",
		} {
			unstructured.RemoveNestedField(app.Object, "metadata", key)
		}
		apps[app.GetName()] = app.Object
	}
	return apps
}
