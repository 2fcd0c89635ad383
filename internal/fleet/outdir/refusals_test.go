package outdir

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// refused checks that a run fails with these words, and changes nothing in or beside out.
func refused(t *testing.T, out string, scope Scope, units []Unit, words ...string) {
	t.Helper()
	before := snapshot(t, filepath.Dir(out))
	_, err := run(out, scope, units, nil)
	wantError(t, err, words...)
	equal(t, snapshot(t, filepath.Dir(out)), before)
}

func TestUnwritableRendersAreRefused(t *testing.T) {
	for words, units := range map[string][]Unit{
		"not a plain relative path":      {leaf(east, "../west/a.yaml=1")},
		"control character":              {leaf(east, "a\nb=1")},
		"longer than 255":                {leaf(east, strings.Repeat("a", 256))},
		".Git is reserved":               {leaf(east, "/.Git/config=1")},
		".fleetgen is reserved":          {leaf(east, "/.fleetgen/east.index=1")},
		"rendered twice":                 {leaf(east), leaf(east)},
		"render this file":               {leaf(east, "/a=1"), leaf(west, "/a=1")},
		"differs only in case from b":    {leaf(east, "/B=1", "/b=1")},
		"needs a file here":              {leaf(east, "/a=1"), leaf(west, "/a/b=1")},
		"belongs to shop/dev/east":       {leaf(east, "/shop.yaml=2")},
		"a file is where":                {leaf(east, "/notes/a.txt/b=1")},
		"which is not fleetgen's":        {leaf(east, "/notes=1")},
		"differs only in case from Note": {leaf(east, "/Notes/b=1")},
	} {
		t.Run(words, func(t *testing.T) {
			out := newOut(t)
			render(t, out, Scope{}, leaf(east, "a.yaml=1"), leaf(shop, "/shop.yaml=1"))
			put(t, out, "notes/a.txt", "mine")
			refused(t, out, only(east, west), units, words)
		})
	}
}

func TestSymbolicLinksAreRefused(t *testing.T) {
	for _, link := range []string{"chat", east, east + "/a.yaml", ".fleetgen", ".fleetgen/east.index"} {
		for where, target := range map[string]string{"outside": "../moved", "inside": "moved"} {
			for action, units := range map[string][]Unit{"write": {leaf(east, "a.yaml=2")}, "prune": nil} {
				t.Run(link+" "+where+" "+action, func(t *testing.T) {
					out := newOut(t)
					render(t, out, Scope{}, leaf(east, "a.yaml=1"))
					from, to := filepath.Join(out, link), filepath.Join(out, target)
					relative, err := filepath.Rel(filepath.Dir(from), to)
					must(t, err)
					must(t, os.Rename(from, to))
					must(t, os.Symlink(relative, from))
					refused(t, out, Scope{}, units, "a symbolic link", link)
				})
			}
		}
	}
}

func TestTheDirectoryItselfMayBeALink(t *testing.T) {
	target, out := t.TempDir(), newOut(t)
	must(t, os.Symlink(target, out))
	render(t, out, Scope{}, leaf(east, "/a=1"))
	holds(t, target, "a=1")
}
