package scaffold

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/testenv"
	"fleetgen/templates"
)

func TestStarterRenders(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "project")
	_, err := Init(dir, templates.FS())
	must(t, err)
	_, err = addLeaves(walk(t, dir), []string{"chat/qa/c1"}, nil)
	must(t, err)
	fleet := walk(t, dir)
	must(t, fleet.Check(tree.Selection{}))
	must(t, fleet.Warnings(tree.Selection{}).Err())

	eval := []string{"eval", "-m", dir + "/out"}
	for _, leaf := range fleet.Leaves {
		eval = append(eval, leaf.Modules...)
	}
	for _, args := range [][]string{eval, {"format", "--diff-name-only", fleet.Dir}} {
		if out, err := exec.CommandContext(t.Context(), testenv.Program(t, "pkl"), args...).CombinedOutput(); err != nil {
			t.Fatalf("pkl %s: %v\n%s", args[0], err, out)
		}
	}
	rendered := snapshot(t, dir+"/out")
	for file, want := range map[string]string{
		"hello/dev/us-east-1/hello-dev-hello-apps-Deployment.yaml":   "replicas: 1",
		"hello/prod/us-east-1/hello-prod-hello-apps-Deployment.yaml": "replicas: 3",
		"hello/prod/eu-west-1/hello-prod-hello-apps-Deployment.yaml": "minReadySeconds: 30",
		"chat/qa/c1/chat-qa-chat-Service.yaml":                       "port: 80",
	} {
		if !strings.Contains(rendered[file], want) {
			t.Errorf("%s lacks %q:\n%s", file, want, rendered[file])
		}
	}
}

func TestInitBesideAFleet(t *testing.T) {
	dir := project(t, contents{"fleet/main.pkl": "mine", "templates/mine.pkl": "mine"})
	created, err := Init(dir, contents{"A.pkl": "a"}.fs())
	must(t, err)
	if !slices.Equal(created.Created, []string{dir + "/templates/A.pkl", dir + "/templates/" + recordName}) {
		t.Errorf("created %v", created)
	}
	refused(t, dir, "already has", func() error {
		_, err := Init(dir, contents{"A.pkl": "a"}.fs())
		return err
	})
}

func TestInitRefuses(t *testing.T) {
	for why, files := range map[string]contents{
		"other versions of A.pkl": {"templates/A.pkl": "mine"},
		"fleet: cannot be read":   {"fleet": "a file"},
		"not a directory":         {"templates": "a file"},
	} {
		dir := project(t, files)
		refused(t, dir, why, func() error {
			_, err := Init(dir, contents{"A.pkl": "a", "B.pkl": "b"}.fs())
			return err
		})
	}
}

func TestAFailedPipelineLeavesNoFleet(t *testing.T) {
	dir := project(t, contents{".git": ""})
	must(t, os.Symlink("nowhere", dir+"/.github"))
	if _, err := InitWithPipeline(dir, templates.FS(), PipelineOptions{Service: "github"}); err == nil {
		t.Error("the pipeline was written through a broken link")
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 2 {
		t.Errorf("left %v", entries)
	}
}
