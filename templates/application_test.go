package templates_test

import (
	"strings"
	"testing"
)

const (
	withObject = amendsTemplate + "configMaps { [\"a\"] {} }\n"
	withRepo   = withObject + "argocd { repoURL = \"https://git.example.com/d.git\" }\n"
	twoCharts  = `helm { charts {
  ["z"] { repoURL = "charts.example.com"; chart = "z"; version = "1.0.0"; releaseName = "z" }
  ["b"] { repoURL = "charts.example.com"; chart = "b"; version = "1.0.0"; releaseName = "b" }
} }
`
)

func TestApplicationParts(t *testing.T) {
	const (
		inX     = `secrets { ["x"] { metadata { namespace = "x" } } }` + "\n"
		inY     = `roles { ["y"] { metadata { namespace = "y" } } }` + "\n"
		prefix  = `helm { namespacePrefix = "team-" }` + "\n"
		table   = `clusters { ["c1"] { server = "https://c1.example.com"; context = "admin" } }` + "\n"
		charts  = `spec["sources"].toList().map((it) -> it.getOrNull("chart") ?? it["path"])`
		placed  = `spec["destination"]`
		syncing = `spec.getOrNull("syncPolicy") ?? "manual"`
	)
	cases := map[string]struct{ root, body, expression, want string }{
		"no namespace":       {withRepo, "", placed, `{"name":"c1"}`},
		"shared namespace":   {withRepo, inX, placed, `{"name":"c1","namespace":"x"}`},
		"several namespaces": {withRepo, inX + inY, placed, `{"name":"c1"}`},
		"dropped namespace":  {withRepo, inX + inY + `drop { ["Role/y"] = true }`, placed, `{"name":"c1","namespace":"x"}`},
		"Helm's namespace":   {withRepo + twoCharts, inX + prefix, placed, `{"name":"c1","namespace":"team-dev"}`},
		"charts follow objects": {
			withRepo + twoCharts, inX, placed, `{"name":"c1","namespace":"x"}`,
		},
		"stated namespace": {
			withRepo + twoCharts, prefix + `argocd { destinationNamespace = "d" }`, placed, `{"name":"c1","namespace":"d"}`,
		},
		"hub": {withRepo, table, placed, `{"server":"https://c1.example.com"}`},
		"cluster name": {
			withRepo,
			`clusterName = "dev-c1"`,
			`List(facts["application"]["file"], ` + placed + `)`,
			`["_argocd/dev-c1/shop-dev-c1.yaml",{"name":"dev-c1"}]`,
		},
		"in-cluster":        {withRepo, `clusterName = "in-cluster"`, `facts["application"]["inCluster"]`, `true`},
		"charts alone":      {amendsTemplate + twoCharts, prefix, charts, `["z","b"]`},
		"charts and folder": {withRepo + twoCharts, prefix, charts, `["z","b","out/shop/dev/c1"]`},
		"output at the top": {withRepo, `argocd { path = "." }`, `spec["source"]["path"]`, `"shop/dev/c1"`},
		"a plain folder":    {withRepo, "", `spec["source"].containsKey("directory")`, `false`},
		"a kind that ends in Chart": {
			withRepo,
			`resources { ["x"] { apiVersion = "helm.cattle.io/v1"; kind = "HelmChart" } }`,
			`spec["source"]["directory"]`,
			`{"recurse":true}`,
		},
		"automated":         {withRepo, `argocd { syncPolicy { automated = true } }`, syncing, `{"automated":{}}`},
		"manual on purpose": {withRepo, `argocd { syncPolicy { automated = false; prune = true } }`, syncing, `"manual"`},
		"Argo CD in each cluster": {
			withRepo,
			table + inX + `argocd { server = "https://kubernetes.default.svc"; instance = "eu"; wave = 2; bootstrap = true }`,
			"List(facts, " + placed + ")",
			`[{"clusterName":"c1","declaresClusters":true,"warnings":[],"context":"admin","clusterLabels":{},` +
				`"application":{"file":"_argocd/c1/shop-dev-c1.yaml",` +
				`"instance":"eu","inCluster":true,"destinationNamespace":"x","wave":2,"bootstrap":true,` +
				`"repoURL":"https://git.example.com/d.git","targetRevision":"HEAD",` +
				`"path":"out"}},{"server":"https://kubernetes.default.svc","namespace":"x"}]`,
		},
		"default facts": {
			withRepo, "", "facts",
			`{"clusterName":"c1","declaresClusters":true,"warnings":[],"clusterLabels":{},` +
				`"application":{"file":"_argocd/c1/shop-dev-c1.yaml",` +
				`"instance":"","inCluster":false,"destinationNamespace":"","wave":0,"bootstrap":false,` +
				`"repoURL":"https://git.example.com/d.git","targetRevision":"HEAD","path":"out"}}`,
		},
		"context without an Application": {withObject, table, `facts["context"]`, `"admin"`},
		"unused in the root": {
			withObject + `argocd { project = "p" }`, "", `List(facts["argocdUnused"], facts["warnings"])`, `[true,[]]`,
		},
		"Helm's warnings": {
			withRepo + twoCharts,
			`helm { namespace = "n"; versionPattern = Regex("v.*") }`,
			`facts["warnings"].length`,
			`2`,
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, map[string]string{
				"fleet/fleet.pkl": c.root,
				leafModule:        amendsParent + c.body,
				"query.pkl": `import "pkl:yaml"
import "` + leafModule + `" as leaf
local parser = new yaml.Parser { useMapping = true }
local facts = parser.parse(leaf.fleetgenFacts)
local spec = parser.parse(leaf.output.files[facts["application"]["file"]].text)["spec"]
output { text = new JsonRenderer { indent = "" }.renderValue(` + c.expression + `) }`,
			})
			if got := p.pkl("eval", "query.pkl"); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestApplicationRefusals(t *testing.T) {
	cases := map[string]struct {
		root, body, headline string
		// Pkl has no line for a fault that lies in no one setting.
		noLine bool
	}{
		"selfHeal alone": {
			body:     `argocd { syncPolicy { selfHeal = true } }`,
			headline: "selfHeal does nothing without `automated`",
		},
		"prune alone": {
			body:     `argocd { syncPolicy { prune = true } }`,
			headline: "prune does nothing without `automated`",
		},
		"allowEmpty alone": {
			body:     `argocd { syncPolicy { allowEmpty = true } }`,
			headline: "allowEmpty does nothing without `automated`",
		},
		"automated block": {
			body:     `argocd { syncPolicy { automated { prune = true } } }`,
			headline: "true or false, not a block",
		},
		"sync option": {
			body:     `argocd { syncPolicy { syncOptions { "CreateNamespace" } } }`,
			headline: "is not a sync option",
		},
		"wait": {
			body:     `argocd { syncPolicy { retry { backoff { duration = "5 min" } } } }`,
			headline: "is not a duration",
		},
		"two dots":         {body: `argocd { name = "a..b" }`, headline: "is not a valid Application name"},
		"device name":      {body: `argocd { name = "con" }`, headline: "Windows reserves"},
		"project":          {body: `argocd { project = "" }`, headline: "is not a valid project name"},
		"namespace":        {body: `argocd { destinationNamespace = "a.b" }`, headline: "`a.b` is not a valid namespace"},
		"label value":      {body: `argocd { labels { ["a"] = "x y" } }`, headline: "`x y` is not a valid label value"},
		"long label value": {body: `argocd { labels { ["a"] = "x".repeat(64) } }`, headline: "is not a valid label value"},
		"label key": {
			body:     `argocd { labels { ["a/b/c"] = "x" } }`,
			headline: "is not a valid label or annotation key",
		},
		"wave annotation": {
			body:     `argocd { annotations { ["argocd.argoproj.io/sync-wave"] = "1" } }`,
			headline: "comes from argocd.wave",
		},
		"path that climbs":  {body: `argocd { path = "../out" }`, headline: "is not a path inside the repository"},
		"absolute path":     {body: `argocd { path = "/out" }`, headline: "is not a path inside the repository"},
		"server":            {body: `argocd { server = "c1" }`, headline: "is not the URL of an API server"},
		"empty repository":  {body: `argocd { repoURL = "" }`, headline: "cannot be empty"},
		"onDelete":          {body: `argocd { onDelete = "delete" }`, headline: `"uninstall"`},
		"nothing to ignore": {body: `argocd { ignoreDifferences { new { kind = "Pod" } } }`, headline: "ignores nothing"},
		"broken pattern":    {body: `namePatterns { app = "(" }`, headline: "Syntax error in regex"},
		"unmanaged namespace": {
			body: `argocd { destinationNamespace = "n"; syncPolicy { managedNamespaceMetadata { labels { ` +
				`["a"] = "b" } } } }`,
			headline: "does nothing unless Argo CD creates the namespace",
			noLine:   true,
		},
		"cluster name with a slash": {
			body:     `clusterName = "a/b"`,
			headline: "clusterName `a/b` cannot be the name of a folder",
			noLine:   true,
		},
		"cluster name of two dots": {body: `clusterName = ".."`, headline: "cannot be the name of a folder", noLine: true},
		"charts with no namespace": {body: twoCharts, headline: "charts have no namespace", noLine: true},
		"objects with no repository": {
			root: withObject + twoCharts, body: `helm { namespace = "n" }`, headline: "no argocd.repoURL", noLine: true,
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if c.root == "" {
				c.root = withRepo
			}
			report := oneLeaf(t, c.root, c.body).refusal("-m", "out", leafModule)
			if headline, _, _ := strings.Cut(report, "\n"); !strings.Contains(headline, c.headline) {
				t.Errorf("want %q; got:\n%s", c.headline, report)
			}
			if !c.noLine && !strings.Contains(report, leafModule+", line 2)") {
				t.Errorf("want the leaf's line 2; got:\n%s", report)
			}
		})
	}
}
