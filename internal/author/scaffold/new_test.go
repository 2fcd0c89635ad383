package scaffold

import (
	"os"
	"strings"
	"testing"

	"fleetgen/internal/fleet/tree"
)

func walk(t *testing.T, dir string) *tree.Fleet {
	t.Helper()
	fleet, err := tree.Walk(dir+"/fleet", dir+"/fleet/rendered")
	must(t, err)
	return fleet
}

func company(t *testing.T) string {
	t.Helper()
	return project(t, contents{
		"fleet/fleet.pkl":              "x = 1",
		"fleet/chat/prod/us/fleet.pkl": leafSource + "// mine\n",
		"fleet/chat/dev/us/fleet.pkl":  leafSource,
		"fleet/chat/dev/eu/.gitkeep":   "",
		"fleet/chat/conf/a.ini":        "",
		"fleet/mail/prod/fleet.pkl":    leafSource,
		"fleet/shop/dev/us/fleet.pkl":  leafSource,
		"fleet/lib/prod/sizes.pkl":     "",
		"fleet/notes":                  "",
	})
}

func created(t *testing.T, dir, patterns string) string {
	t.Helper()
	added, err := addLeaves(walk(t, dir), strings.Fields(patterns), nil)
	must(t, err)
	return strings.ReplaceAll(strings.Join(added.Created, " "), dir+"/fleet/", "")
}

func TestNew(t *testing.T) {
	for patterns, want := range map[string]string{
		"pay/qa/x pay/qa/x/":          "pay/qa/x/fleet.pkl",
		"*/prod/eu-1":                 "chat/prod/eu-1/fleet.pkl mail/prod/eu-1/fleet.pkl",
		"chat/*/x":                    "chat/dev/x/fleet.pkl chat/prod/x/fleet.pkl",
		"*/*/*":                       "chat/dev/eu/fleet.pkl",
		"fleet/chat/dev/x":            "chat/dev/x/fleet.pkl",
		"./fleet/{shop,none}/dev/x":   "shop/dev/x/fleet.pkl",
		"$DIR/fleet/a/b/c/fleet.pkl":  "a/b/c/fleet.pkl",
		"chat/prod/us chat/prod/us-2": "chat/prod/us-2/fleet.pkl",
	} {
		dir := company(t)
		if got := created(t, dir, strings.ReplaceAll(patterns, "$DIR", dir)); got != want {
			t.Errorf("%s: created %s", patterns, got)
		}
		must(t, walk(t, dir).Check(tree.Selection{}))
	}
}

func TestNewLeavesAnExistingLeafAlone(t *testing.T) {
	dir := company(t)
	added, err := addLeaves(walk(t, dir), []string{"chat/prod/us"}, nil)
	must(t, err)
	if len(added.Created) != 0 || len(added.Existing) != 1 {
		t.Errorf("got %+v", added)
	}
	if got := snapshot(t, dir)["fleet/chat/prod/us/fleet.pkl"]; !strings.Contains(got, "mine") {
		t.Errorf("the leaf became %q", got)
	}
}

func TestNewRefuses(t *testing.T) {
	dir := company(t)
	t.Chdir(dir)
	for pattern, why := range map[string]string{
		"chat/dev":       "is not APP/ENV/CLUSTER",
		"a/b/c/d":        "is not APP/ENV/CLUSTER",
		"fleet/chat/dev": "is not APP/ENV/CLUSTER",
		"":               "is not APP/ENV/CLUSTER",
		"*/prd/x":        "The nearest: prod",
		"chat/qa/*":      "no existing cluster",
		"[a/b/c":         "valid glob",
		"../a/b":         "begins with a dot",
		"/a/b":           "is empty",
		"a/b/nul":        "Windows",
		"a/b/c\n":        "control",
		"_argocd/b/c":    "reserved",
		"Chat/dev/x":     "only in case",
		"GOOD/b/c":       "only in case",
		"notes/b/c":      "is a file",
		"rendered/b/c":   "output directory",
	} {
		refused(t, dir, why, func() error {
			_, err := addLeaves(walk(t, dir), []string{"good/dev/x", pattern}, nil)
			return err
		})
	}
}

func TestNewDoesNotWriteThroughASymlink(t *testing.T) {
	dir, elsewhere := company(t), t.TempDir()
	must(t, os.Symlink(elsewhere, dir+"/fleet/linked"))
	refused(t, elsewhere, "symlink", func() error {
		_, err := addLeaves(walk(t, dir), []string{"linked/dev/x"}, nil)
		return err
	})
}

func TestNewWithSeveralRoots(t *testing.T) {
	files := contents{
		"fleet/web.pkl": "x = 1", "fleet/jobs.pkl": "x = 1",
		"fleet/chat/dev/us/web.pkl": leafSource, "fleet/chat/prod/us/web.pkl": leafSource,
		"fleet/chat/prod/eu/jobs.pkl": leafSource, "fleet/batch/jobs.pkl": leafSource,
	}
	for pattern, want := range map[string]string{
		"chat/dev/x":           "chat/dev/x/web.pkl",
		"chat/prod/x":          "chat/prod/x/jobs.pkl chat/prod/x/web.pkl",
		"chat/prod/us":         "",
		"batch/dev/x":          "batch/dev/x/jobs.pkl",
		"chat/dev/us/jobs.pkl": "chat/dev/us/jobs.pkl",
	} {
		if got := created(t, project(t, files), pattern); got != want {
			t.Errorf("%s: created %s", pattern, got)
		}
	}
	dir := project(t, files)
	refused(t, dir, "pay/dev/x/jobs.pkl", func() error {
		_, err := addLeaves(walk(t, dir), []string{"pay/dev/x"}, nil)
		return err
	})
}
