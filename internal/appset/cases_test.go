package appset

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fleetgen/internal/appset/expand"
	"fleetgen/internal/git/repos"
	"fleetgen/internal/kube/input"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func repository(t *testing.T, url, dir string) *repos.Set {
	set := must(repos.New(t.Context(), repos.Options{Dirs: map[string]string{url: dir}}))
	t.Cleanup(func() { set.Close() })
	return set
}

func TestCases(t *testing.T) {
	dirs := must(filepath.Glob(must(filepath.Abs("testdata/cases/*"))))
	if len(dirs) == 0 {
		t.Fatal("no cases")
	}
	for _, dir := range dirs {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			has := func(name string) bool { _, err := os.Stat(filepath.Join(dir, name)); return err == nil }
			var reader input.Reader
			var options expand.Options
			sets := must(readSets(&reader, []string{filepath.Join(dir, "appset.yaml")}))
			if options.HasRegistry = has("clusters.yaml"); options.HasRegistry {
				options.Clusters = must(readClusters(&reader, []string{filepath.Join(dir, "clusters.yaml")}, "", sets))
			}
			if has("repo") {
				options.Repos = repository(t, "https://git.example.com/acme/deploy.git", filepath.Join(dir, "repo"))
			}
			got, err := expand.Sets(t.Context(), sets, options)
			if has("expected-error.txt") {
				word := strings.TrimSpace(string(must(os.ReadFile(filepath.Join(dir, "expected-error.txt")))))
				if err == nil || !strings.Contains(strings.ReplaceAll(err.Error(), filepath.Base(dir), ""), word) {
					t.Fatalf("got %v, want an error with %q", err, word)
				}
				return
			}
			want := must(manifest.Parse(must(os.ReadFile(filepath.Join(dir, "expected.yaml")))))
			slices.SortFunc(want, func(a, b manifest.Object) int { return strings.Compare(a.ID.Name, b.ID.Name) })
			if err != nil || len(got.Applications) != len(want) {
				t.Fatalf("got %d Applications and %v, want %d", len(got.Applications), err, len(want))
			}
			for i, app := range got.Applications {
				if !manifest.Equal(app.Fields, want[i].Fields) {
					t.Errorf("got  %s\nwant %s", must(json.Marshal(app.Fields)), must(json.Marshal(want[i].Fields)))
				}
			}
		})
	}
}

// summary is name, project, server, namespace, path and Helm parameters.
func summary(app expand.Application) string {
	at := func(keys ...string) manifest.Value { return manifest.At(app.Fields["spec"], keys...) }
	line := fmt.Sprintln(
		app.Name,
		at("project"),
		at("destination", "server"),
		at("destination", "namespace"),
		at("source", "path"),
	)
	line = strings.NewReplacer("applicationset/examples/", "", "https://kubernetes.default.svc", "local",
		"https://", "", "\n", "").
		Replace(line)
	parameters, _ := at("source", "helm", "parameters").([]manifest.Value)
	for _, parameter := range parameters {
		line += fmt.Sprintf(" %s=%s", manifest.At(parameter, "name"), manifest.At(parameter, "value"))
	}
	return line
}

func TestArgoCDsExamples(t *testing.T) {
	root := testenv.Shared(t, "argocd/upstream")
	options := expand.Options{
		Repos:       repository(t, "https://github.com/argoproj/argo-cd.git", root),
		HasRegistry: true,
		Clusters: []expand.Cluster{
			{
				Name:   "edge",
				Server: "https://some-specific-cluster",
				Labels: map[string]string{"environment": "dev", "use-kafka": "false"},
			},
		},
	}
	const excludes = "git-generator-directory/excludes/cluster-addons/"
	// Without a suffix, a name stands for the Go and the legacy spelling.
	examples := map[string][]string{
		"cluster/cluster-example": {
			"edge-guestbook default some-specific-cluster guestbook guestbook",
			"in-cluster-guestbook default local guestbook guestbook",
		},
		"list-generator/list-example": {
			"engineering-dev-guestbook default local guestbook list-generator/guestbook/engineering-dev",
			"engineering-prod-guestbook default local guestbook list-generator/guestbook/engineering-prod",
		},
		"git-generator-directory/git-directories-example": {
			"argo-workflows my-project local argo-workflows git-generator-directory/cluster-addons/argo-workflows",
			"prometheus-operator my-project local prometheus-operator " +
				"git-generator-directory/cluster-addons/prometheus-operator",
		},
		"git-generator-directory/excludes/git-directories-exclude-example-fasttemplate.yaml": {
			"argo-workflows my-project local argo-workflows " + excludes + "argo-workflows",
			"prometheus-operator my-project local prometheus-operator " + excludes + "prometheus-operator",
		},
		// This one prints the whole of .path.
		"git-generator-directory/excludes/git-directories-exclude-example.yaml": {
			"argo-workflows my-project local argo-workflows map[basename:argo-workflows " +
				"basenameNormalized:argo-workflows path:" + excludes +
				"argo-workflows segments:[applicationset examples git-generator-directory excludes cluster-addons argo-workflows]]",
			"prometheus-operator my-project local prometheus-operator map[basename:prometheus-operator " +
				"basenameNormalized:prometheus-operator path:" + excludes +
				"prometheus-operator segments:[applicationset examples git-generator-directory excludes " +
				"cluster-addons prometheus-operator]]",
		},
		"git-generator-files-discovery/git-generator-files": {
			"engineering-dev-guestbook default local guestbook git-generator-files-discovery/apps/guestbook",
			"engineering-prod-guestbook default local guestbook git-generator-files-discovery/apps/guestbook",
		},
		"git-generator-files-discovery/excludes/git-files-exclude-example": {
			"engineering-prod-guestbook default local guestbook git-generator-files-discovery/apps/guestbook",
		},
		"matrix/cluster-and-git": {
			"argo-workflows-edge dev some-specific-cluster argo-workflows matrix/cluster-addons/argo-workflows",
			"prometheus-operator-edge dev some-specific-cluster prometheus-operator matrix/cluster-addons/prometheus-operator",
		},
		"matrix/list-and-git": {
			"argo-workflows-engineering-dev dev 1.2.3.4 argo-workflows matrix/cluster-addons/argo-workflows",
			"argo-workflows-engineering-prod prod 2.4.6.8 argo-workflows matrix/cluster-addons/argo-workflows",
			"prometheus-operator-engineering-dev dev 1.2.3.4 prometheus-operator matrix/cluster-addons/prometheus-operator",
			"prometheus-operator-engineering-prod prod 2.4.6.8 prometheus-operator matrix/cluster-addons/prometheus-operator",
		},
		"matrix/list-and-list-fasttemplate.yaml": {
			"engineering-dev-1 default local {{path.basename}} {{path}}",
			"engineering-dev-2 default local {{path.basename}} {{path}}",
			"engineering-prod-1 default local {{path.basename}} {{path}}",
			"engineering-prod-2 default local {{path.basename}} {{path}}",
		},
		// With Go templates, the list's key "values.redis" is not .values.redis.
		"merge/merge-clusters-and-list.yaml": {
			"edge default some-specific-cluster default helm-guestbook kafka=false redis=false",
			"in-cluster default local default helm-guestbook kafka=true redis=false",
		},
		"merge/merge-clusters-and-list-fasttemplate.yaml": {
			"edge default some-specific-cluster default helm-guestbook kafka=false redis=true",
			"in-cluster default local default helm-guestbook kafka=true redis=false",
		},
		"template-override/template-overrides-example": {
			"engineering-dev-guestbook default local guestbook template-override/engineering-dev-override",
		},
	}
	for file, staging := range map[string]string{
		"merge/merge-two-matrixes.yaml":              "2",
		"merge/merge-two-matrixes-fasttemplate.yaml": "1",
	} {
		examples[file] = []string{
			"edge-guestbook-prod default some-specific-cluster guestbook helm-guestbook replicaCount=2",
			"edge-guestbook-staging default some-specific-cluster guestbook-non-prod helm-guestbook replicaCount=2",
			"in-cluster-guestbook-prod default local guestbook helm-guestbook replicaCount=2",
			"in-cluster-guestbook-staging default local guestbook-non-prod helm-guestbook replicaCount=" + staging,
		}
	}
	expandFile := func(file string) (expand.Expansion, error) {
		return expand.Sets(
			t.Context(),
			must(readSets(new(input.Reader), []string{filepath.Join(root, "applicationset/examples", file)})),
			options,
		)
	}
	for name, want := range examples {
		files := []string{name}
		if !strings.HasSuffix(name, ".yaml") {
			files = []string{name + ".yaml", name + "-fasttemplate.yaml"}
		}
		for _, file := range files {
			expansion, err := expandFile(file)
			var got []string
			for _, app := range expansion.Applications {
				got = append(got, summary(app))
			}
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("%s: got %q and %v, want %q", file, got, err, want)
			}
		}
	}
	for file, want := range map[string]string{
		"matrix/list-and-list.yaml":                           `no entry for key "path"`,
		"matrix/matrix-and-union-in-matrix.yaml":              "unknown generator `union`",
		"matrix/matrix-and-union-in-matrix-fasttemplate.yaml": "unknown generator `union`",
	} {
		if _, err := expandFile(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", file, err, want)
		}
	}
}
