package conformance

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fleetgen/templates"
)

func TestUnusedArgoCDTypesAreNotLoaded(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, templates.FS()); err != nil {
		t.Fatal(err)
	}
	if err := os.Remove(filepath.Join(dir, "k8s", "argoproj.pkl")); err != nil {
		t.Fatal(err)
	}
	const empties = `module.toMap().filter((_, it) -> it.isEmpty).keys.join(" ")`
	if got := string(
		pkl(t, "eval", "-x", empties, filepath.Join(dir, "AppEnvCluster.pkl")),
	); !strings.Contains(
		got,
		"appProjects",
	) {
		t.Errorf("the empty collections are %s", got)
	}
}
