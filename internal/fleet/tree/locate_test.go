package tree

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestLocate(t *testing.T) {
	fleet := shop(t, layout{
		"shop/dev/c1/conf/a.ini": "", "shop/dev/c1/x/fleet.pkl": amends, "fleet/dev/c1/fleet.pkl": amends,
		"shop/dev/fleet.pkl": `amends "../../../templates/AppEnvCluster.pkl"`,
		"../stray.pkl":       "x = 1", "../link": "-> fleet/shop",
	})
	for _, c := range []struct{ cwd, paths, want string }{
		{"..", "", ""},
		{"..", ".", ""},
		{"..", "fleet/ fleet/fleet.pkl", ""},
		{"..", "fleet/shop/dev fleet/mail", "mail shop/dev"},
		{"..", "fleet/shop/fleet.pkl", "shop"},
		{"..", "fleet/shop/dev/c1/conf/a.ini", "shop/dev/c1"},
		{"..", "link", "shop"},
		{".", ".", ""},
		{"shop/dev", "", "shop/dev"},
		{"../link", "../mail", "mail"},
	} {
		t.Chdir(filepath.Join(fleet, c.cwd))
		dir, prefixes, err := Locate(strings.Fields(c.paths))
		if err != nil || dir != fleet || strings.Join(prefixes, " ") != c.want {
			t.Errorf("%+v: got %s, %v, %v", c, dir, prefixes, err)
		}
	}
}

func TestLocateWithoutLeaves(t *testing.T) {
	top := build(t, t.TempDir(), layout{"deploy/main.pkl": root, "deploy/lib.pkl": "", "deploy/shop/main.pkl": amends})
	for _, path := range []string{"deploy", "deploy/shop"} {
		if dir, _, err := Locate([]string{filepath.Join(top, path)}); err != nil || dir != top+"/deploy" {
			t.Errorf("%s: got %s, %v", path, dir, err)
		}
	}
	if leaves, err := walk(t, top+"/deploy").Select(Selection{}); err != nil || len(leaves) > 0 {
		t.Errorf("got %v, %v", leaves, err)
	}
}

func TestLocateRefuses(t *testing.T) {
	t.Chdir(filepath.Dir(shop(t, layout{
		"../other/fleet.pkl": root, "../docs/": "", "../stray.pkl": "x = 1", "../rootless/shop/fleet.pkl": amends,
	})))
	for paths, want := range map[string]string{
		"fleet other":      "two fleets, fleet and other",
		"fleet/shp/dve":    "Did you mean fleet/shop/dev?",
		"shop/dev/c1":      "Did you mean fleet/shop/dev/c1?",
		"fleet/payments/a": "The nearest in fleet: ",
		"docs":             "docs: not a fleet",
		"templates":        "not a fleet",
		"rootless/shop":    "not a fleet",
	} {
		_, _, err := Locate(strings.Fields(paths))
		wantError(t, err, want)
	}
}
