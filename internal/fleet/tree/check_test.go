package tree

import (
	"slices"
	"strings"
	"testing"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
)

// finding is one expected problem.
type finding struct {
	changes layout
	file    string // relative to the fleet
	says    string
	leaves  string
}

func (want finding) verify(t *testing.T, dir string, problems problem.List) {
	t.Helper()
	if len(problems) != 1 {
		t.Fatalf("want one problem, got %d:\n%v", len(problems), problems)
	}
	got := problems[0]
	parts, _ := partsBelow(dir, got.File)
	if strings.Join(parts, "/") != want.file || !strings.Contains(got.Error(), want.says) || got.Hint == "" ||
		strings.Join(got.Leaves, " ") != want.leaves {
		t.Errorf("got %v\nbreaking %v", got, got.Leaves)
	}
}

func TestCheck(t *testing.T) {
	const leaf, c1, both = "shop/dev/c1/fleet.pkl", "shop/dev/c1", "shop/dev/c1 shop/dev/c2"
	const layer = "shop/dev/fleet.pkl"
	for name, want := range map[string]finding{
		"zero-byte leaf":  {layout{leaf: ""}, leaf, "is empty", c1},
		"zero-byte layer": {layout{layer: ""}, layer, "is empty", both},
		"zero-byte root":  {layout{"fleet.pkl": ""}, "fleet.pkl", "is empty", "mail/prod/c1 " + both},
		"no amends":       {layout{leaf: "// amends \"...\"\nx = 1\n"}, leaf, ":2: has no `amends`", c1},
		"layer amends the template": {
			layout{layer: "\namends \"../../../templates/AppEnvCluster.pkl\""}, layer, ":2: amends \"../../../templates", both,
		},
		"layer amends a package": {layout{layer: `amends "@k8s/AppEnvCluster.pkl"`},
			layer, "does not lead to the root", both},
		"library leads nowhere": {layout{leaf: `amends ".../lib/a.pkl"`, "lib/a.pkl": "x = 1"}, leaf, "lib/a.pkl", c1},
		"missing parent":        {layout{leaf: `amends "../fleet.pkl"`}, leaf, "does not exist", c1},
		"amends itself":         {layout{leaf: `amends "fleet.pkl"`}, leaf, "circle", c1},
		"another root": {
			layout{"jobs.pkl": root, "shop/dev/c1/jobs.pkl": `amends "fleet.pkl"`}, "shop/dev/c1/jobs.pkl", "does not lead", c1,
		},
		"UTF-16":             {layout{leaf: "\xff\xfea\x00m\x00"}, leaf, "UTF-16", c1},
		"capital layer":      {layout{"shop/dev/Fleet.pkl": amends}, "shop/dev/Fleet.pkl", "Rename it to fleet.pkl", both},
		"misspelt layer":     {layout{"shop/dev/feet.pkl": amends}, "shop/dev/feet.pkl", "Rename it to fleet.pkl", both},
		"capital extension":  {layout{"shop/dev/fleet.PKL": amends}, "shop/dev/fleet.PKL", "Rename it to fleet.pkl", both},
		"second extension":   {layout{"shop/dev/c3/fleet.pkl.txt": amends}, "shop/dev/c3/fleet.pkl.txt", "Rename", ""},
		"no extension":       {layout{"shop/dev/fleet": amends}, "shop/dev/fleet", "Rename it to fleet.pkl", both},
		"no dot":             {layout{"shop/dev/fleet_pkl": amends}, "shop/dev/fleet_pkl", "Rename", both},
		"another name":       {layout{"shop/dev/dev.txt": amends}, "shop/dev/dev.txt", "Rename", both},
		"leaf, no extension": {layout{"shop/dev/c3/fleet": amends}, "shop/dev/c3/fleet", "Rename", ""},
		"misnamed and empty": {layout{"shop/dev/c3/Fleet.pkl": ""}, "shop/dev/c3/Fleet.pkl", "Rename", ""},
		"misnamed, explicit": {layout{"shop/dev/c3/feet.pkl": `amends "../../fleet.pkl"`},
			"shop/dev/c3/feet.pkl", "Rename", ""},
		"misnamed, beside":    {layout{"shop/dev/c1/feet.pkl": amends}, "shop/dev/c1/feet.pkl", "Move its contents", c1},
		"root of two is gone": {layout{"shop/dev/c1/jobs.pkl": amends}, "shop/dev/c1/jobs.pkl", "jobs.pkl is missing", c1},
		"linked leaf":         {layout{"shop/dev/c3": "-> c1"}, "shop/dev/c3", "symlink", ""},
		"linked app":          {layout{"store": "-> shop"}, "store", "symlink", ""},
		"linked module":       {layout{leaf: "-> ../c2/fleet.pkl"}, leaf, "symlink", ""},
		"dangling module":     {layout{layer: "-> nowhere"}, layer, "symlink", ""},
		"control character":   {layout{"shop/dev/c\x1b3/fleet.pkl": amends}, "shop/dev", `"c\x1b3" has a control`, ""},
		"colon":               {layout{"shop/a:b/c1/fleet.pkl": amends}, "shop", "Windows", ""},
		"device":              {layout{"aux/dev/c1/fleet.pkl": amends}, "", "Windows", ""},
		"trailing dot":        {layout{"shop/dev/c3./fleet.pkl": amends}, "shop/dev", "Windows", ""},
		"_argocd":             {layout{"_argocd/dev/c1/fleet.pkl": amends}, "", "reserved", ""},
	} {
		t.Run(name, func(t *testing.T) {
			dir := shop(t, want.changes)
			want.verify(t, dir, problem.From(walk(t, dir).Check(Selection{})))
		})
	}
}

func TestCaseTwins(t *testing.T) {
	dir := shop(t, layout{"shop/Dev/c1/fleet.pkl": amends})
	if files.Exists(dir + "/SHOP") {
		t.Skip("this file system ignores case")
	}
	wantError(t, walk(t, dir).Check(Selection{Envs: []string{"dev"}}), `"dev" differs only in case from "Dev"`)
}

func TestWarnings(t *testing.T) {
	for name, want := range map[string]finding{
		"depth 4":      {layout{"shop/dev/c1/x/fleet.pkl": amends}, "shop/dev/c1/x/fleet.pkl", "depth 4", ""},
		"depth 6":      {layout{"a/b/c/d/e/f/fleet.pkl": amends}, "a/b/c/d/e/f/fleet.pkl", "depth 6", ""},
		"leafless app": {layout{"chat/fleet.pkl": amends}, "chat/fleet.pkl", "fleetgen new chat/ENV/CLUSTER", ""},
		"leafless env": {layout{"shop/qa/fleet.pkl": amends}, "shop/qa/fleet.pkl", "env shop/qa has no leaf", ""},
		"empty":        {layout{"chat/qa/c9/": ""}, "chat/qa/c9", "`fleetgen new chat/qa/c9`", ""},
		"gitkeep":      {layout{"shop/dev/c 3/.gitkeep": ""}, "shop/dev/c 3", "`fleetgen new 'shop/dev/c 3'`", ""},
		"bystander":    {layout{"shop/dev/dev.pkl": `amends "../fleet.pkl"`}, "shop/dev/dev.pkl", "no leaf inherits", ""},
		"jump": {
			layout{"shop/dev/c1/fleet.pkl": `amends "../../../fleet.pkl"`}, "shop/dev/c1/fleet.pkl", "skips the layer", "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := shop(t, want.changes)
			fleet := walk(t, dir)
			must(t, fleet.Check(Selection{}))
			want.verify(t, dir, fleet.Warnings(Selection{}))
			must(t, fleet.Warnings(Selection{Apps: []string{"mail"}}).Err())
		})
	}
}

func TestNoFalseAlarms(t *testing.T) {
	fleet := walk(t, shop(t, layout{
		"shop/dev/c1/fleet.pkl":      "\uFEFF// saved on Windows\r\namends \"...\"\r\n",
		"shop/dev/c1/fleet.pkl.orig": amends,
		"shop/dev/c1/conf/a:b.ini":   "",
		"shop/dev/c2/fleet.pkl":      `amends "../c1/fleet.pkl"`,
		"shop/conf/empty/":           "",
		"shop/conf/fleet.yaml":       "a: 1",
		"mail/prod/c1/fleet.pkl":     `amends ".../base/fleet.pkl"`,
		"base/fleet.pkl":             amends,
		"sizes.pkl":                  "small = 1",
		"shop/dev/sizes.pkl.orig":    amends,
		"shop/sizes.pkl":             amends,
		"lib/fleet.pkl":              "function f(): Int = 1",
		"lib/aux/data/a.ini":         "",
		"templates/k8s/apps/v1.pkl":  "x = 1",
		"shop/dev/lib":               "-> ../../lib/aux",
		"shop/dev/c1/loop":           "-> .",
		"shared":                     "-> ../templates",
		".git/a/b/fleet.pkl":         "",
	}))
	must(t, fleet.Check(Selection{}))
	must(t, fleet.Warnings(Selection{}).Err())
	if got := names(fleet.Leaves); got != "mail/prod/c1 shop/dev/c1 shop/dev/c2" {
		t.Errorf("leaves: %s", got)
	}
	want := []string{fleet.Dir + "/fleet.pkl", fleet.Dir + "/shop/fleet.pkl", fleet.Dir + "/shop/dev/c1/fleet.pkl"}
	if got := fleet.Chain(fleet.Leaves[2].Modules[0]); !slices.Equal(got, want) {
		t.Errorf("chain: %v", got)
	}
}

func TestCheckKeepsToTheSelection(t *testing.T) {
	fleet := walk(t, shop(t, layout{
		"shop/dev/c1/fleet.pkl": "",
		"shop/dev/c2/fleet.pkl": `amends "../c1/fleet.pkl"`,
		"shop/qa/c3/feet.pkl":   amends,
	}))
	must(t, fleet.Check(Selection{Prefixes: []string{"mail"}}))
	must(t, fleet.Check(Selection{Envs: []string{"prod"}}))
	wantError(t, fleet.Check(Selection{Clusters: []string{"c2"}}), "c1/fleet.pkl: is empty")
	wantError(t, fleet.Check(Selection{Prefixes: []string{"shop/qa/c3"}}), "feet.pkl")
	wantError(t, fleet.Check(Selection{}), "c1/fleet.pkl: is empty", "feet.pkl")
}
