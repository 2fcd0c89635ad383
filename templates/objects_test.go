package templates_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestSecretOfARootWithAnyName(t *testing.T) {
	const leaf = "fleet/chat/dev/app-east-1/iscApp.pkl"
	got := newProject(t, map[string]string{
		"fleet/iscApp.pkl": amendsTemplate,
		leaf: amendsParent + `secrets { ["hush"] { stringData { ["application"] = module.app; ` +
			`["environment"] = module.env; ["cluster"] = module.cluster } } }`,
	}).render(leaf)
	want := map[string]string{"chat/dev/app-east-1/hush-Secret.yaml": `apiVersion: v1
kind: Secret
metadata:
  name: hush
stringData:
  application: chat
  environment: dev
  cluster: app-east-1
`}
	if !maps.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestObjects(t *testing.T) {
	const head = "apiVersion: a.io/v1\nkind: W\nmetadata:\n  name: w\n"
	const class = `class W { apiVersion: String = "a.io/v1"; kind: String = "W"; metadata: Dynamic; ` +
		`size: Int = 1; unset: Int? }` + "\n"
	cases := map[string]struct{ root, body, want string }{
		"untyped data is kept": {
			body: `resources { ["w"] { spec { a = null; ["default"] = true; b = new Listing {}; c {}; ` +
				`d = new Mapping { ["e"] = null }; f { null } }; kind = "W"; apiVersion = "a.io/v1" } }`,
			want: head + "spec:\n  a: null\n  b: []\n  c: {}\n  d:\n    e: null\n  f:\n  - null\n  default: true\n",
		},
		"parsed YAML": {
			body: "import \"pkl:yaml\"\n" + `resources { ["w"] = new yaml.Parser { useMapping = true }.parse("kind: W\n` +
				`apiVersion: a.io/v1\ndefault: null") }`,
			want: head + "default: null\n",
		},
		"a layer overrides a parsed property": {
			body: "import \"pkl:yaml\"\n" + `resources { ["k"] = (new yaml.Parser {}.parse("kind: W\n` +
				`apiVersion: a.io/v1\nmetadata: {name: w}\nspec: {a: 1}")) { spec { a = 2 } } }`,
			want: head + "spec:\n  a: 2\n",
		},
		"a map": {
			body: `resources { ["w"] = Map("kind", "W", "apiVersion", "a.io/v1", "a", null) }`,
			want: head + "a: null\n",
		},
		"a typed object": {body: "local " + class + `resources { ["w"] = new W {} }`, want: head + "size: 1\n"},
		"a class's group": {
			root: extendsTemplate + class + `ws = resourceMapping(W)`,
			body: `ws { ["w"] { size = 2 } }`,
			want: head + "size: 2\n",
		},
		"a prototype's group": {
			root: extendsTemplate + class + "hidden big: Int = 1\nws = resourceMapping(new W { size = module.big })",
			body: "big = 9\n" + `ws { ["w"] {} }`, want: head + "size: 9\n",
		},
		"quantities": {
			body: `resourceQuotas { ["q"] { spec { hard { ["a"] = 500.kb; ["b"] = 128.mib; ["c"] = 1.5.gib; ` +
				`["d"] = 12.b; ["e"] = 2.0.gb } } } }`,
			want: "apiVersion: v1\nkind: ResourceQuota\nmetadata:\n  name: q\nspec:\n  hard:\n    a: 500k\n" +
				"    b: 128Mi\n    c: 1.5Gi\n    d: '12'\n    e: 2G\n",
		},
		"bytes whose base64 looks like a number": {
			body: `secrets { ["s"] { data { ["k"] = "0X1F".base64DecodedBytes } } }`,
			want: "apiVersion: v1\nkind: Secret\nmetadata:\n  name: s\ndata:\n  k: '0X1F'\n",
		},
		"YAML in a ConfigMap": {
			body: `configMaps { ["c"] { data { ["f"] = module.toYamlString(new Dynamic { a = "0X1F"; b { 1 } }) } } }`,
			want: "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: c\ndata:\n  f: |-\n    a: '0X1F'\n    b:\n    - 1\n",
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if c.root == "" {
				c.root = amendsTemplate
			}
			if got := oneLeaf(t, c.root, c.body).pkl("eval", leafModule); got != c.want {
				t.Errorf("got:\n%s\nwant:\n%s", got, c.want)
			}
		})
	}
}

func TestCollectionOfAModule(t *testing.T) {
	got := newProject(t, map[string]string{
		"fleet/Backup.pkl": `apiVersion = "a.io/v1"; kind = "Backup"; metadata {}; keep: Int = 1`,
		"fleet/fleet.pkl":  extendsTemplate + "import \"Backup.pkl\"\nbackups = resourceMapping(Backup)",
		leafModule:         amendsParent + `backups { ["b"] { keep = 7 } }`,
	}).render(leafModule)
	want := map[string]string{
		leafDir + "b-a.io-Backup.yaml": "apiVersion: a.io/v1\nkind: Backup\nmetadata:\n  name: b\nkeep: 7\n",
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestFiles(t *testing.T) {
	const three = `configMaps { ["a"] { metadata { name = "cfg"; namespace = "x" } }; ["cfg"] {}; ["other"] {} }` + "\n"
	long := strings.Repeat("a", 245)
	cases := map[string]struct {
		root, body string
		want       []string
	}{
		"ordinary": {
			body: `roles { ["a.b"] { metadata { namespace = "ns" } } }`,
			want: []string{"ns-a.b-rbac.authorization.k8s.io-Role.yaml"},
		},
		"characters that Windows forbids": {
			body: `roles { [#"a:<>"\|?*%é"#] {} }`,
			want: []string{"a%3A%3C%3E%22%5C%7C%3F%2A%25%C3%A9-rbac.authorization.k8s.io-Role.yaml"},
		},
		"reserved and hidden": {
			body: `secrets { ["con.a"] {}; ["con"] {}; ["LPT1.a"] {}; [".a"] {} }`,
			want: []string{"%2Ea-Secret.yaml", "LPT1%2Ea-Secret.yaml", "con%2Ea-Secret.yaml", "con-Secret.yaml"},
		},
		"long": {
			body: `secrets { ["` + long + `"] {}; ["` + long + `b"] {} }`,
			want: []string{long[:176] + "-67e79d07442ebee2-Secret.yaml", long[:176] + "-9d4de507a5ab003c-Secret.yaml"},
		},
		"drop by name": {
			body: three + `drop { ["ConfigMap/other"] = true }`,
			want: []string{"cfg-ConfigMap.yaml", "x-cfg-ConfigMap.yaml"},
		},
		"drop in a namespace": {
			body: three + `drop { ["ConfigMap/x/cfg"] = true }`,
			want: []string{"cfg-ConfigMap.yaml", "other-ConfigMap.yaml"},
		},
		"drop in no namespace": {
			body: three + `drop { ["ConfigMap//cfg"] = true }`,
			want: []string{"other-ConfigMap.yaml", "x-cfg-ConfigMap.yaml"},
		},
		"drop an invalid object": {
			body: `deployments { ["d"] { spec {} } }; secrets { ["s"] {} }; drop { ["Deployment/d"] = true }`,
			want: []string{"s-Secret.yaml"},
		},
		"drop taken back": {
			root: `secrets { ["s"] {} }; drop { ["Secret/s"] = true; ["Secret/elsewhere"] = true }`,
			body: `drop { ["Secret/s"] = false; ["Secret/elsewhere"] = false }`, want: []string{"s-Secret.yaml"},
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var got []string
			for path := range oneLeaf(t, amendsTemplate+c.root, c.body).render(leafModule) {
				got = append(got, strings.TrimPrefix(path, leafDir))
			}
			slices.Sort(got)
			if !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestFacts(t *testing.T) {
	cases := map[string]struct{ body, want string }{
		"nothing to say": {`secrets { ["s"] {} }`, ""},
		"cluster table": {
			`clusters { ["c1"] {} }`,
			`{"clusterName":"c1","declaresClusters":true,"warnings":[],"clusterLabels":{}}`,
		},
		"cluster name": {
			`clusterName = "\(module.env)-\(module.cluster)"`,
			`{"clusterName":"dev-c1","declaresClusters":false,"warnings":[],"clusterLabels":{}}`,
		},
		"warning": {
			`secrets { ["debug"] {} }; drop { ["Secret/debug"] = true; ["Secret/debg"] = false }`,
			`{"clusterName":"c1","declaresClusters":false,"warnings":["drop[\"Secret/debg\"] = false takes nothing ` +
				`back; did you mean ` + "`Secret/debug`" + `?"],"clusterLabels":{}}`,
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if got := oneLeaf(t, amendsTemplate, c.body).pkl("eval", "-x", "fleetgenFacts", leafModule); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}
