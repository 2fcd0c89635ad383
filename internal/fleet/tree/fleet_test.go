package tree

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestRoots(t *testing.T) {
	for want, files := range map[string]layout{
		"iscApp.pkl":        {"iscApp.pkl": root, "lib.pkl": "x = 1", "a/b/c/iscApp.pkl": amends},
		"a.pkl b.pkl":       {"a.pkl": root, "b.pkl": root, "a/b/c/a.pkl": amends, "a/b/d/b.pkl": amends},
		"only.pkl":          {"only.pkl": "x = 1"},
		"fleet.pkl":         {"fleet.pkl": `amends "base.pkl"`, "base.pkl": root, "lib.pkl": "x = 1"},
		"leafless.pkl":      {"leafless.pkl": root, "lib.pkl": "x = 1"},
		"named-by-leaf.pkl": {"named-by-leaf.pkl": "", "lib.pkl": "", "a/b/c/named-by-leaf.pkl": ""},
	} {
		if got := walk(t, build(t, t.TempDir(), files)).Roots; strings.Join(got, " ") != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestLeavesAreSortedByID(t *testing.T) {
	fleet := walk(t, shop(t, layout{"shop-2/dev/c1/fleet.pkl": amends, "jobs.pkl": root, "mail/prod/c1/jobs.pkl": amends}))
	if got := names(fleet.Leaves); got != "mail/prod/c1 shop/dev/c1 shop/dev/c2 shop-2/dev/c1" {
		t.Errorf("got %s", got)
	}
	if leaf := fleet.Leaves[0]; !slices.Equal(leaf.Modules, []string{leaf.Dir + "/fleet.pkl", leaf.Dir + "/jobs.pkl"}) {
		t.Errorf("got %v", leaf.Modules)
	}
	if !fleet.Has(ID{"shop-2", "dev", "c1"}) || fleet.Has(ID{"shop", "dev", "c3"}) {
		t.Error("Has disagrees with Leaves")
	}
}

func TestUnreadableDirectoryIsAnError(t *testing.T) {
	dir := shop(t, nil)
	// Permissions do not stop root, who runs CI; a path that is too long stops everyone.
	handle, err := os.OpenRoot(dir)
	must(t, err)
	defer handle.Close()
	must(t, handle.MkdirAll(strings.Repeat(strings.Repeat("x", 200)+"/", 22), 0o755))
	_, err = Walk(dir, "")
	wantError(t, err, "cannot read the directory")
}

func TestOutputDirectory(t *testing.T) {
	dir := build(t, filepath.Join(t.TempDir(), "deploy"), layout{
		"fleet.pkl": root, "shop/dev/c1/fleet.pkl": amends, "out/a/b/": "", "link": "-> shop",
	})
	for out, want := range map[string]string{
		".": "the fleet itself", "..": "contains the fleet", "shop": "shop/dev/c1/fleet.pkl",
		"shop/dev/c1": "fleet's own", "link": "fleet's own",
	} {
		_, err := Walk(dir, filepath.Join(dir, out))
		wantError(t, err, want)
	}
	for _, out := range []string{"out", "../elsewhere"} {
		fleet, err := Walk(dir, filepath.Join(dir, out))
		must(t, err)
		must(t, fleet.Warnings(Selection{}).Err())
	}

	build(t, dir, layout{"out/dev/c1/fleet.pkl": amends})
	_, err := Walk(dir, DefaultOut(dir))
	wantError(t, err, "fleet's own")
	fleet, err := Walk(dir, t.TempDir())
	if must(t, err); !fleet.Has(ID{"out", "dev", "c1"}) {
		t.Error("an app named out was ignored")
	}
}

func TestProjectRoot(t *testing.T) {
	top := build(t, t.TempDir(), layout{
		"git/.git": "gitdir: elsewhere", "git/a/fleet/": "", "plain/a/fleet/": "", "plain/a/other/": "",
		"init/templates/AppEnvCluster.pkl": "", "init/renamed/": "", "init/fleet/.git/": "",
	})
	for _, c := range []struct{ fleet, out, want string }{
		{"git/a/fleet", "x/out", "git"},
		{"plain/a/fleet", "plain/a/out", "plain/a"},
		{"plain/a/fleet", "x/out", "plain/a"},
		{"plain/a/fleet", "plain/a/fleet/out", "plain/a"},
		{"plain/a/fleet", "plain/out", "plain"},
		{"plain/a/other", "plain/a/other/out", "plain/a/other"},
		{"init/renamed", "x/out", "init"},
		{"init/fleet", "init/out", "init"},
	} {
		if got := ProjectRoot(filepath.Join(top, c.fleet), filepath.Join(top, c.out)); got != filepath.Join(top, c.want) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
	if got := ProjectRoot(top+"/plain/a/fleet", "/out"); got != top+"/plain/a" {
		t.Errorf("with /out: got %s", got)
	}
}

func BenchmarkWalkAndCheck(b *testing.B) {
	for _, leaves := range []int{1500, 15000} {
		files := layout{"fleet.pkl": root}
		for i := range leaves {
			files[fmt.Sprintf("app%d/fleet.pkl", i/50)] = amends
			files[fmt.Sprintf("app%d/env%d/c%d/fleet.pkl", i/50, i/10%5, i%10)] = amends
		}
		dir := build(b, b.TempDir(), files)
		b.Run(fmt.Sprint("walk/", leaves), func(b *testing.B) {
			for b.Loop() {
				walk(b, dir)
			}
		})
		b.Run(fmt.Sprint("all/", leaves), func(b *testing.B) {
			for b.Loop() {
				fleet := walk(b, dir)
				must(b, fleet.Check(Selection{}))
				must(b, fleet.Warnings(Selection{}).Err())
			}
		})
	}
}
