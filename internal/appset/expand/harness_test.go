package expand

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fleetgen/internal/git/repos"
	"fleetgen/internal/kube/manifest"
)

const repoURL = "https://git.example.com/acme/deploy.git"

// rowCase runs generators, and renders show with each of their rows.
type rowCase struct {
	name, generators string // REPO stands for a repository's URL and revision
	golang           bool
	change           func(*Options)
	show, want       string // rows are separated by |
	err, warning     string // a part of each; without one there must be none
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readSet(t testing.TB, name, spec string) Set {
	t.Helper()
	spec = strings.ReplaceAll(spec, "REPO", "repoURL: '"+repoURL+"', revision: main")
	documents, err := manifest.ReadDocuments(
		[]byte("{metadata: {name: " + name + ", namespace: argocd}, spec: {" + spec + "}}"),
	)
	check(t, err)
	return Set{File: name + ".yaml", Line: 1, Fields: as[object](documents[0].Value)}
}

// writeFiles takes content that starts with "-> " for a link.
func writeFiles(t testing.TB, dir string, files map[string]string) {
	for name, content := range files {
		file := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(file), 0o755))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			check(t, os.Symlink(target, file))
		} else {
			check(t, os.WriteFile(file, []byte(content), 0o644))
		}
	}
}

func testOptions(t testing.TB, files map[string]string) Options {
	dir := filepath.Join(t.TempDir(), "repo")
	check(t, os.Mkdir(dir, 0o755))
	writeFiles(t, dir, files)
	set, err := repos.New(t.Context(), repos.Options{Dirs: map[string]string{repoURL: dir}})
	check(t, err)
	t.Cleanup(func() { set.Close() })
	return Options{Repos: set, HasRegistry: true, MaxApplications: DefaultMaxApplications, Clusters: []Cluster{
		{
			Name:        "oslo",
			Server:      "https://oslo",
			Project:     "north",
			Labels:      map[string]string{"env": "prod"},
			Annotations: map[string]string{"a/b": "c"},
		},
		{Name: "Lima_1", Server: "https://lima", Labels: map[string]string{"env": "dev", "gpu": ""}},
		{Name: "bare", Server: "https://bare"},
	}}
}

func expect(t *testing.T, what, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) || want == "" && got != "" {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func runRowCases(t *testing.T, files map[string]string, cases []rowCase) {
	shared := testOptions(t, files)
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			options := shared
			if c.change != nil {
				c.change(&options)
			}
			options.Clusters = asSecrets(options.Clusters)
			r := newRun(
				&sharedState{Options: options},
				readSet(t, "set", fmt.Sprintf("goTemplate: %t, template: {x: '{{x}}'}, generators: [%s]", c.golang, c.generators)),
			)
			shown := showRows(t, r, c.show)
			expect(t, "error", r.problems.Error(), c.err)
			if c.err == "" {
				r.warnOfEmptyGenerators()
				expect(t, "warning", r.warnings.Error(), c.warning)
				if got := strings.Join(shown, "|"); got != c.want {
					t.Errorf("got %q, want %q", got, c.want)
				}
			}
		})
	}
}

func showRows(t *testing.T, r *run, show string) (shown []string) {
	spec := r.readSpec()
	if len(r.problems) > 0 {
		return nil
	}
	for i, entry := range as[[]manifest.Value](spec["generators"]) {
		rows, err := r.child(t.Context(), entryAt("", i), as[object](entry))
		for _, one := range rows {
			var text string
			if text, err = r.engine.String(show, one.params); err != nil {
				break
			}
			shown = append(shown, text)
		}
		if err != nil {
			r.fail(err)
		}
	}
	return shown
}
