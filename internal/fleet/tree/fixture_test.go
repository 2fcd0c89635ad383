package tree

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fleetgen/internal/base/files"
)

const (
	amends = "amends \"...\"\n"
	root   = "amends \"../templates/AppEnvCluster.pkl\"\n"
	gone   = "\x00gone"
)

// layout maps paths to contents. "dir/" makes a directory, and "-> target" a symlink.
type layout map[string]string

// shop is a sound fleet, with changes given relative to the fleet directory.
func shop(t testing.TB, changes layout) string {
	t.Helper()
	entries := layout{
		"../templates/AppEnvCluster.pkl": "open module AppEnvCluster\n",
		"fleet.pkl":                      root,
		"mail/prod/c1/fleet.pkl":         amends,
		"shop/fleet.pkl":                 amends,
		"shop/dev/c1/fleet.pkl":          amends,
		"shop/dev/c2/fleet.pkl":          amends,
	}
	maps.Copy(entries, changes)
	return build(t, filepath.Join(t.TempDir(), "fleet"), entries)
}

func build(t testing.TB, dir string, entries layout) string {
	t.Helper()
	for name, content := range entries {
		if content == gone {
			continue
		}
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		switch target, isLink := strings.CutPrefix(content, "-> "); {
		case isLink:
			must(t, os.Symlink(target, path))
		case strings.HasSuffix(name, "/"):
			must(t, os.MkdirAll(path, 0o755))
		default:
			must(t, os.WriteFile(path, []byte(content), 0o644))
		}
	}
	return files.RealPath(dir)
}

func walk(t testing.TB, dir string) *Fleet {
	t.Helper()
	fleet, err := Walk(dir, DefaultOut(dir))
	must(t, err)
	return fleet
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func names(leaves []Leaf) string {
	var all []string
	for _, leaf := range leaves {
		all = append(all, leaf.String())
	}
	return strings.Join(all, " ")
}

func wantError(t *testing.T, err error, fragments ...string) {
	t.Helper()
	for _, fragment := range fragments {
		if err == nil || !strings.Contains(err.Error(), fragment) {
			t.Errorf("want an error with %q, got: %v", fragment, err)
		}
	}
}
