package templates_test

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"fleetgen/internal/kube/manifest"
)

const (
	upstreamDeployment = `# kept
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: a, creationTimestamp: null, labels: {a: b, c.io/d: e}}
spec:
  fromTheFuture: {x: [1]}
  strategy: {type: Teleport}
  selector: {matchLabels: {a: b}}
  template:
    spec:
      volumes: [{name: v, secret: {defaultMode: 0644, secretName: s}}]
      containers:
      - {name: main, image: web, newer: yes, env: [{name: A, value: "1"}, {name: B}]}
`
	upstreamWidget = `apiVersion: a.io/v1
kind: W
metadata:
  name: w
  labels: {a: b, c.io/d: e}
spec: {db: {host: h}, default: 1, none: null, empty: [], list: [{name: a}, {name: b, omit: true}, {name: c}]}
`
	upstreamSOPS = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: s\ndata:\n  a: ENC[x]\nsops:\n  mac: ENC[y]\n"
)

func configMap(name string) string {
	return "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: " + name + "\n"
}

func withUpstream(t *testing.T, yaml, body string) project {
	t.Helper()
	return newProject(t, map[string]string{
		"fleet/fleet.pkl": amendsTemplate + `upstream { files { read("up.yaml") } }`,
		"fleet/up.yaml":   yaml,
		leafModule:        amendsParent + body,
	})
}

func objectsIn(t *testing.T, texts ...string) map[manifest.ID]map[string]any {
	t.Helper()
	found := map[manifest.ID]map[string]any{}
	for _, text := range texts {
		objects, err := manifest.Parse([]byte(text))
		if err != nil {
			t.Fatalf("%v in:\n%s", err, text)
		}
		for _, object := range objects {
			found[object.ID] = object.Fields
		}
	}
	return found
}

func TestUpstreamIsReadAsKubernetesReadsIt(t *testing.T) {
	item := func(text string) string {
		return "- " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n  ") + "\n"
	}
	const list = "apiVersion: v1\nkind: List\nitems:\n"
	block := "data:\n  a: |+\n    ---\n    - x\n\n"
	cases := map[string]string{
		"markers": "%YAML 1.1\n--- # one\n" + configMap("a") +
			"...\n---\n# nothing\n---\n\n---\n" + configMap("b") + "---",
		"blocks":              configMap("a") + block + "---\n" + configMap("b") + block,
		"windows":             "\ufeff" + strings.ReplaceAll(configMap("a")+"---\n"+configMap("b"), "\n", "\r\n"),
		"json":                `{"apiVersion": "v1", "kind": "ConfigMap",` + "\n\t" + `"metadata": {"name": "a"}}`,
		"flow":                "--- {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}\n---\n" + upstreamDeployment,
		"alias":               "data: {a: &n x}\napiVersion: v1\n'kind': ConfigMap\nmetadata: {name: *n}\n",
		"list":                list + item(configMap("a")+block) + item(configMap("b")+block),
		"list with an anchor": list + item(configMap("a")+"data: &d {a: b}\n") + item(configMap("b")+"data: *d\n"),
		"list without types":  "apiVersion: v1\nkind: ConfigMapList\nitems:\n- metadata: {name: a}\n",
		"indented list":       list + "  - {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}\n",
	}
	for name, yaml := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			files := withUpstream(t, yaml, "").render(leafModule)
			want := objectsIn(t, yaml)
			if got := objectsIn(t, slices.Collect(maps.Values(files))...); len(want) == 0 || !reflect.DeepEqual(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
}

func TestUnamendedUpstreamKeepsItsText(t *testing.T) {
	files := withUpstream(t, upstreamDeployment+"---\n"+upstreamWidget+"---\n"+configMap("a"),
		`drop { ["ConfigMap/a"] = true }`).render(leafModule)
	want := map[string]string{
		leafDir + "a-web-apps-Deployment.yaml": upstreamDeployment,
		leafDir + "w-a.io-W.yaml":              upstreamWidget,
	}
	if !maps.Equal(files, want) {
		t.Errorf("got %q", files)
	}
}

func TestAmendingUpstream(t *testing.T) {
	const pod = `deployments { ["web"] { spec { template { spec { `
	// Each case gives the edits that turn upstream's JSON into the result's.
	cases := map[string]struct {
		yaml, body string
		edits      []string
	}{
		"typed": {
			upstreamDeployment, `deployments { ["a/web"] { spec { replicas = 2 } } }`,
			[]string{`"selector"`, `"replicas":2,"selector"`},
		},
		"a value over a newer one": {
			upstreamDeployment, `deployments { ["web"] { spec { strategy { type = "Recreate" } } } }`,
			[]string{"Teleport", "Recreate"},
		},
		"a predicate and a new element": {
			upstreamDeployment, pod + `containers { [[name == "main"]] { env { new { name = "C" } } } } } } } } }`,
			[]string{`{"name":"B"}`, `{"name":"B"},{"name":"C"}`},
		},
		"a field taken back": {
			upstreamDeployment, pod + `volumes = null } } } } }`,
			[]string{`,"volumes":[{"name":"v","secret":{"defaultMode":420,"secretName":"s"}}]`, ""},
		},
		"a list with nothing left, beside a newer field": {
			upstreamDeployment, pod + `containers { [[true]] { env { [[true]] { omit = true } } } } } } } } }`,
			[]string{`"env":[{"name":"A","value":"1"},{"name":"B"}],`, ""},
		},
		"a map with nothing left": {
			configMap("a") + "data: {a: b}\n", `configMaps { ["a"] { data { ["a"] = null } } }`,
			[]string{`"data":{"a":"b"},`, ""},
		},
		"either spelling": {
			upstreamWidget, `resources { ["W/w"] { ["spec"] { db { ["size"] = 5 }; ["default"] = 2 } } }`,
			[]string{`"h"`, `"h","size":5`, `"default":1`, `"default":2`},
		},
		"null and omit": {
			upstreamWidget,
			`resources { ["W/w"] { metadata { labels { ["c.io/d"] = null } }; ` +
				`spec { list { [[name == "a"]] { omit = true }; [[name == "c"]] { omit = false } } } } }`,
			[]string{`,"c.io/d":"e"`, "", `{"name":"a"},`, ""},
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			asJSON := func(texts ...string) string {
				text, _ := json.Marshal(slices.Collect(maps.Values(objectsIn(t, texts...))))
				return string(text)
			}
			files := withUpstream(t, c.yaml, c.body).render(leafModule)
			want := strings.NewReplacer(append(c.edits, `"creationTimestamp":null,`, "")...).Replace(asJSON(c.yaml))
			if got := asJSON(slices.Collect(maps.Values(files))...); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
}

func TestUpstreamRefusals(t *testing.T) {
	twoNamespaces := configMap("a") + "  namespace: x\n---\n" + configMap("a") + "  namespace: z\n"
	cases := map[string]struct{ yaml, body, want string }{
		"a patch for another name": {
			upstreamDeployment, `deployments { ["old-web"] { spec { replicas = 2 } } }`, "nearest are: web.",
		},
		"an untyped patch for another name": {upstreamWidget, `resources { ["W/v"] {} }`, "nearest are: W/w."},
		"an untyped patch without a kind":   {upstreamWidget, `resources { ["w"] { a = 1 } }`, "key `Kind/name`"},
		"a wrong type": {
			upstreamDeployment, `deployments { ["web"] { spec { replicas = "2" } } }`, "Expected value of type",
		},
		"two of that name": {twoNamespaces, `configMaps { ["a"] {} }`, "keys: x/a, z/a."},
		"two patches": {
			configMap("a"), "configMaps { [\"a\"] {} }\n" + `resources { ["ConfigMap/a"] {} }`, "defined twice",
		},
		"another version": {
			"apiVersion: autoscaling/v1\nkind: HorizontalPodAutoscaler\nmetadata: {name: a}\n",
			`horizontalPodAutoscalers { ["a"] {} }`, `resources["HorizontalPodAutoscaler/a"]`,
		},
		"a map that the type cannot hold": {
			configMap("a") + "data: {a: 1}\n", `configMaps { ["a"] { data { ["b"] = "c" } } }`, "would lose that",
		},
		"both spellings": {
			upstreamWidget, `resources { ["W/w"] { spec { db { a = 1 }; ["db"] { b = 1 } } } }`, "has both `db`",
		},
		"no container left": {
			upstreamDeployment,
			`deployments { ["web"] { spec { template { spec { containers { [[true]] { omit = true } } } } } } }`,
			"needs at least one entry",
		},
		"an empty List":  {"apiVersion: v1\nkind: List\nitems: []\n", "", "up.yaml` holds no object"},
		"an empty file":  {"# nothing\n", "", "up.yaml` holds no object"},
		"an empty glob":  {configMap("a"), `upstream { files { read*("*.yml") } }`, "matches no file"},
		"a name as text": {configMap("a"), `upstream { files { "up.yaml" } }`, "write read("},
		"no object":      {configMap("a") + "---\n404 not found\n", "", "line 6: the document is not a Kubernetes object"},
		"no name": {
			"---\n" + configMap("a") + "---\napiVersion: v1\nkind: Pod\n", "", "line 7: the document has no",
		},
		"an unquoted name": {configMap("1.0"), "", "not text"},
		"broken YAML":      {configMap("a") + "---\n" + configMap("b") + " x: [\n", "", "as YAML, from line 10"},
		"an amended SOPS":  {upstreamSOPS, `secrets { ["s"] {} }`, "SOPS would no longer decrypt"},
		"SOPS with more":   {upstreamSOPS + "---\n" + configMap("a"), "", "SOPS file of several documents"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report := withUpstream(t, c.yaml, c.body).refusal("-m", "out", leafModule)
			if message, _, _ := strings.Cut(report, "\n\n"); !strings.Contains(message, c.want) {
				t.Errorf("want %q; got:\n%s", c.want, message)
			}
		})
	}
}

func TestOwnDeclarationCannotSwitchOffALayerAbove(t *testing.T) {
	cases := map[string]string{
		"upstream":  `upstream { files { read("up.yaml") } }`,
		"finish":    `finish { labels { ["app"] = module.app } }`,
		"imageTags": `imageTags { ["web"] = "2" }`,
	}
	for name, block := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report := newProject(t, map[string]string{
				"fleet/fleet.pkl": "open module root\n" + extendsTemplate + block,
				"fleet/up.yaml":   configMap("a"),
				leafModule:        `extends "..."` + "\nhidden " + name + ` = "mine"`,
			}).refusal("-m", "out", leafModule)
			if want := "declares its own `" + name + "`"; !strings.Contains(report, want) {
				t.Errorf("want %q; got:\n%s", want, report)
			}
		})
	}
}
