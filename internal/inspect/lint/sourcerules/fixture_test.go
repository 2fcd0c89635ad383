package sourcerules

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fleetgen/evaluator"
	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/testenv"
)

func TestMain(m *testing.M) {
	evaluator.ServeIfWorker()
	os.Exit(m.Run())
}

// project is a directory with the templates and a fleet.
type project struct {
	*testing.T
	dir string
}

func newProject(t *testing.T) project {
	t.Helper()
	p := project{t, files.RealPath(t.TempDir())}
	p.must(os.CopyFS(filepath.Join(p.dir, "templates"), os.DirFS(filepath.Join(testenv.Root(), "templates"))))
	return p
}

func (p project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p project) path(name string) string { return filepath.Join(p.dir, "fleet", name) }

func (p project) write(name, text string) {
	p.Helper()
	p.must(os.MkdirAll(filepath.Dir(p.path(name)), 0o755))
	p.must(os.WriteFile(p.path(name), []byte(text), 0o644))
}

// layer writes a module whose body starts on line 2.
func (p project) layer(dir, body string) {
	p.Helper()
	p.write(dir+"/fleet.pkl", "amends \"...\"\n"+body)
}

func (p project) render(prefixes ...string) *Input {
	p.Helper()
	f, err := fleet.Open(fleet.In(p.path("")), fleet.Settings{
		Evaluator: evaluator.Options{Root: p.dir, Pkl: testenv.Program(p, "pkl")},
		NoCache:   true,
		Observer:  fleet.Silent{},
	})
	p.must(err)
	f = f.Select(tree.Selection{Prefixes: prefixes})
	leaves, err := f.Tree.Select(f.Selection)
	p.must(err)
	rendered, err := f.Render(p.Context())
	p.must(err)
	return &Input{Fleet: f, Sources: sources.New(f.Tree), Leaves: leaves, Baseline: fleet.NewBaseline(rendered.Leaves)}
}

func (p project) check(input *Input) []problem.Finding {
	p.Helper()
	findings, err := Check(p.Context(), input)
	p.must(err)
	return findings
}

func (p project) name(finding problem.Finding) string {
	return strings.TrimSuffix(strings.TrimPrefix(finding.File, p.path("")+"/"), "/fleet.pkl")
}

// expect wants one finding for each text, which is its start, or its start, "~" and a later part.
func (p project) expect(findings []problem.Finding, wanted ...string) {
	p.Helper()
	for _, finding := range findings {
		text := fmt.Sprintf("%s:%d %s %s %s", p.name(finding), finding.Line, finding.Rule, finding.Message, finding.Hint)
		at := slices.IndexFunc(wanted, func(want string) bool {
			start, part, _ := strings.Cut(want, "~")
			return strings.HasPrefix(text, start) && strings.Contains(text, part)
		})
		if at < 0 || strings.Contains(text, "hunter2") {
			p.Errorf("unwanted: %s", text)
			continue
		}
		wanted = slices.Delete(wanted, at, at+1)
	}
	for _, want := range wanted {
		p.Errorf("missing: %s", want)
	}
}
