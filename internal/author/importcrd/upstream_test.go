package importcrd

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fleetgen/evaluator"
	"fleetgen/internal/author/scaffold"
	"fleetgen/internal/base/files"
	"fleetgen/internal/kube/input"
	"fleetgen/internal/testenv"
	"fleetgen/internal/testenv/apiserver"
	"fleetgen/templates"
)

func TestMain(m *testing.M) {
	evaluator.ServeIfWorker()
	os.Exit(m.Run())
}

const argoObjects = `amends "..."
argoprojApplications { ["a"] { spec { project = "p"; destination { name = "c" }; source { repoURL = "r" } } } }
argoprojAppProjects { ["p"] { spec { sourceRepos { "*" } } } }
applicationSets { ["s"] { spec { goTemplate = true
  generators { new { list { elements { new { cluster = "c" } } } } }
  template { metadata { name = "{{.cluster}}" }; spec { project = "p"; destination { name = "c" } } }
} } }
`

func TestArgoCDTypesAgreeWithTheServer(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	upstream := testenv.Shared(t, "argocd/upstream/manifests/crds")
	options := evaluator.Options{Root: files.RealPath(t.TempDir()), Pkl: testenv.Program(t, "pkl")}
	_, err := scaffold.Init(options.Root, templates.FS())
	check(err)
	root := filepath.Join(options.Root, "fleet", "fleet.pkl")
	check(os.WriteFile(root, []byte(`amends "../templates/AppEnvCluster.pkl"`), 0o644))
	host, err := hostOf(root)
	check(err)
	definitions, err := readDefinitions(new(input.Reader), []string{upstream})
	check(err)
	modules, err := generate(t.Context(), []string{options.Pkl}, host.Templates, definitions)
	check(err)
	wanted, err := withSchemas(host.Templates, modules)
	check(err)
	changes, err := plan(wanted, false)
	check(err)
	check(write(changes))
	lines, err := host.Lines(modules)
	check(err)
	declarations := slices.Concat([]string{lines.Extends}, lines.Imports, lines.Collections)
	check(os.WriteFile(root, []byte(strings.Join(declarations, "\n")), 0o644))

	leaf := filepath.Join(options.Root, "fleet", "a", "dev", "x", "fleet.pkl")
	render := func(source string) (result evaluator.Result) {
		options.Sources = map[string]string{leaf: source}
		check(evaluator.Evaluate(t.Context(), options, []string{leaf}, func(r evaluator.Result) { result = r }))
		return result
	}
	for i, field := range []string{"repoURL", "sourceRepos", "goTemplate"} {
		failure := render(strings.Replace(argoObjects, field, field+"z", 1)).Err
		if failure == nil || !strings.Contains(failure.Message, field+"z") ||
			!slices.Contains(failure.Frames, evaluator.Frame{File: leaf, Line: i + 2}) {
			t.Errorf("a misspelt %s gave %#v", field, failure)
		}
	}

	valid := render(argoObjects)
	if valid.Err != nil || len(valid.Files) != 3 {
		t.Fatalf("%d files, %v", len(valid.Files), valid.Err)
	}
	server := apiserver.ForTest(t)
	for _, definition := range definitions {
		text, err := os.ReadFile(definition.source.File)
		check(err)
		check(server.InstallCRD(t.Context(), text))
	}
	for _, text := range valid.Files {
		check(server.Validate(t.Context(), text))
	}
}
