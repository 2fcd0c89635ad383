package outdir

import (
	"testing"
)

const (
	east = "chat/dev/east"
	west = "chat/dev/west"
	shop = "shop/dev/east" // in the same index as east
)

func TestPlanAndApply(t *testing.T) {
	for name, test := range map[string]struct {
		before  []Unit
		byHand  map[string]string
		scope   Scope
		units   []Unit
		changes []string
		foreign []Foreign
		after   []string
	}{
		"every action": {
			before: []Unit{leaf(east, "a.yaml=1", "b.yaml=1", "c.yaml=1")},
			units:  []Unit{leaf(east, "d.yaml=", "a.yaml=1", "b.yaml=2")},
			changes: []string{"unchanged chat/dev/east/a.yaml", "update chat/dev/east/b.yaml",
				"remove chat/dev/east/c.yaml", "create chat/dev/east/d.yaml"},
			after: []string{"chat/dev/east/a.yaml=1", "chat/dev/east/b.yaml=2", "chat/dev/east/d.yaml="},
		},
		"a deleted leaf takes its folders along": {
			before:  []Unit{leaf(east, "a.yaml=1"), leaf(shop, "a.yaml=1", "/_argocd/east/shop.yaml=1")},
			units:   []Unit{leaf(east, "a.yaml=1")},
			changes: []string{"remove _argocd/east/shop.yaml", "unchanged chat/dev/east/a.yaml", "remove shop/dev/east/a.yaml"},
			after:   []string{"chat/dev/east/a.yaml=1"},
		},
		"files of others keep their folders": {
			before:  []Unit{leaf(shop, "a.yaml=1")},
			byHand:  map[string]string{"shop/OWNERS": "me", "shop/dev/east/extra.yaml": "x"},
			changes: []string{"remove shop/dev/east/a.yaml"},
			foreign: []Foreign{{Path: "shop/dev/east/extra.yaml"}},
			after:   []string{"shop/OWNERS=me", "shop/dev/east/extra.yaml=x"},
		},
		"rendered paths are adopted, other manifests reported": {
			byHand: map[string]string{"chat/dev/east/a.yaml": "1", "chat/dev/east/b.yaml": "0",
				"chat/dev/east/c.json": "x", "old/d.yml": "x", "_argocd/e.yaml": "x"},
			units:   []Unit{leaf(east, "a.yaml=1", "b.yaml=1")},
			changes: []string{"unchanged chat/dev/east/a.yaml adopted", "update chat/dev/east/b.yaml adopted"},
			foreign: []Foreign{{"_argocd/e.yaml", true}, {"chat/dev/east/c.json", true}, {"old/d.yml", false}},
			after: []string{"chat/dev/east/a.yaml=1", "chat/dev/east/b.yaml=1", "chat/dev/east/c.json=x",
				"old/d.yml=x", "_argocd/e.yaml=x"},
		},
		"edits by hand are flagged": {
			before:  []Unit{leaf(east, "a.yaml=1", "b.yaml=1")},
			byHand:  map[string]string{"chat/dev/east/a.yaml": "x", "chat/dev/east/b.yaml": "x"},
			units:   []Unit{leaf(east, "a.yaml=1")},
			changes: []string{"update chat/dev/east/a.yaml edited", "remove chat/dev/east/b.yaml edited"},
			after:   []string{"chat/dev/east/a.yaml=1"},
		},
		"unselected leaves are untouched": {
			before:  []Unit{leaf(east, "a.yaml=1"), leaf(west, "a.yaml=1"), leaf(shop, "a.yaml=1")},
			byHand:  map[string]string{"shop/dev/east/a.yaml": "x", "shop/dev/east/extra.yaml": "x"},
			scope:   only(east, west),
			units:   []Unit{leaf(east, "a.yaml=2")},
			changes: []string{"update chat/dev/east/a.yaml", "remove chat/dev/west/a.yaml"},
			after:   []string{"chat/dev/east/a.yaml=2", "shop/dev/east/a.yaml=x", "shop/dev/east/extra.yaml=x"},
		},
		"a file changes hands": {
			before:  []Unit{leaf(east, "/root.yaml=1")},
			units:   []Unit{leaf(west, "/root.yaml=1")},
			changes: []string{"unchanged root.yaml"},
			after:   []string{"root.yaml=1"},
		},
		"files and folders swap, and a name changes case": {
			before:  []Unit{leaf(east, "/a=1", "/b/c=1", "/d=1")},
			units:   []Unit{leaf(east, "/a/c=2", "/b=2", "/D=2")},
			changes: []string{"create D", "remove a", "create a/c", "create b", "remove b/c", "remove d"},
			after:   []string{"a/c=2", "b=2", "D=2"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			out := newOut(t)
			render(t, out, Scope{}, test.before...)
			for file, content := range test.byHand {
				put(t, out, file, content)
			}
			plan := render(t, out, test.scope, test.units...)
			equal(t, summary(plan), test.changes)
			equal(t, plan.Foreign, test.foreign)
			holds(t, out, test.after...)
			equal(t, render(t, out, test.scope, test.units...).Clean(), true)
		})
	}
}

func TestEmptiedAndReplaced(t *testing.T) {
	for name, test := range map[string]struct {
		scope    Scope
		units    []Unit
		emptied  []string
		replaced bool
	}{
		"a leaf renders nothing":     {units: []Unit{leaf(east), leaf(shop)}, emptied: []string{east}},
		"a leaf is deleted":          {units: []Unit{leaf(west, "a.yaml=1")}},
		"a selected leaf is deleted": {scope: only(east)},
		"no leaves":                  {replaced: true},
		"another fleet":              {units: []Unit{leaf(shop, "a.yaml=1")}, replaced: true},
		"a leaf of another fleet": {
			scope: Scope{Covers: only(shop).Covers, Exists: only(shop).Covers},
			units: []Unit{leaf(shop, "a.yaml=1")}, replaced: true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			out := newOut(t)
			render(t, out, Scope{}, leaf(east, "a.yaml=1"), leaf(west, "a.yaml=1"))
			plan := render(t, out, test.scope, test.units...)
			equal(t, plan.Emptied, test.emptied)
			equal(t, plan.Replaced, test.replaced)
		})
	}
}
