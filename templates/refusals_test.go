package templates_test

import (
	"regexp"
	"strings"
	"testing"
)

func TestRefusals(t *testing.T) {
	const twoNamespaces = `configMaps { ["a"] { metadata { name = "cfg"; namespace = "x" } }; ` +
		`["b"] { metadata { name = "cfg"; namespace = "y" } } }`
	const widget = `apiVersion = "a.io/v1"; kind = "W"; `
	cases := map[string]struct {
		root, body     string
		headline, hint string
		// The line of the leaf that is the first frame outside the templates, if it matters.
		line string
	}{
		"name that climbs out": {
			body:     `configMaps { ["../../prod/c1/cfg"] {} }`,
			headline: "configMaps[\"../../prod/c1/cfg\"]: `ConfigMap/../../prod/c1/cfg` is not a legal name", line: "2",
		},
		"name with a slash": {body: `configMaps { ["a/b"] {} }`, headline: "is not a legal name"},
		"name of two dots":  {body: `roles { [".."] {} }`, headline: "is not a legal name"},
		"name of one dot":   {body: `roles { ["."] {} }`, headline: "is not a legal name"},
		"namespace with a slash": {
			body:     `configMaps { ["a"] { metadata { namespace = "../x" } } }`,
			headline: "is not a legal name",
		},
		"kind with a slash": {
			body:     `resources { ["a"] { apiVersion = "v1"; kind = "x/../y" } }`,
			headline: "is not a legal name",
		},
		"empty name": {body: `configMaps { [""] {} }`, headline: "missing required field metadata.name"},
		"names that differ in case": {
			body:     `roles { ["Cfg"] {}; ["cfg"] {} }`,
			headline: `Role/Cfg (roles["Cfg"]) and Role/cfg (roles["cfg"]) would be written to files that differ only in case`,
		},
		"one file for two objects": {
			body: "configMaps {\n[\"web-cfg\"] { metadata { namespace = \"pay\" } }\n" +
				"[\"cfg\"] { metadata { namespace = \"pay-web\" } }\n}",
			headline: `ConfigMap/pay/web-cfg (configMaps["web-cfg"]) and ConfigMap/pay-web/cfg (configMaps["cfg"]) ` +
				`would both be written to pay-web-cfg-ConfigMap.yaml`,
			line: "4",
		},
		"object defined twice": {
			body:     `configMaps { ["a"] {} }; resources { ["a"] { apiVersion = "v1"; kind = "ConfigMap" } }`,
			headline: `ConfigMap/a is defined twice, by configMaps["a"] and by resources["a"]`,
		},
		"no selector": {
			body: `deployments { ["chat"] { spec { template { spec { containers { new { name = "main"; ` +
				`image = "a" } } } } } } }`,
			headline: "Deployment/chat: missing required field spec.selector",
		},
		"no containers": {
			body:     `deployments { ["chat"] { spec { selector {}; template { spec {} } } } }`,
			headline: "Deployment/chat: missing required field spec.template.spec.containers",
		},
		"no container name": {
			body:     `pods { ["p"] { spec { containers { new { name = "a"; image = "a" }; new { image = "b" } } } } }`,
			headline: "Pod/p: missing required field spec.containers[1].name",
		},
		"missing field under untyped data": {
			body: "import \"../../../../templates/k8s/core.pkl\"\n" + `resources { ` +
				`["w"] { ` + widget + `spec { ["a.b"] { new core.Container { image = "a" } } } } }`,
			headline: `W/w: missing required field spec["a.b"][0].name`,
		},
		"misspelt field": {body: "\n" + `configMaps { ["a"] { dta {} } }`, headline: "Cannot find property `dta`", line: "3"},
		"wrong type": {
			body:     "configMaps { [\"a\"] { data {\n[\"k\"] = 2 } } }",
			headline: "Expected value of type `String`",
			line:     "3",
		},
		"self-reference": {
			body:     `deployments { ["d"] { spec { selector {}; template {}; replicas = replicas } } }`,
			headline: "stack overflow",
			line:     "2",
		},
		"no kind": {
			body:     `resources { ["w"] { apiVersion = "v1" } }`,
			headline: `resources["w"]: missing required field kind`,
			line:     "2",
		},
		"no apiVersion": {
			body:     `resources { ["w"] { kind = "W" } }`,
			headline: `resources["w"]: missing required field apiVersion`,
		},
		"numeric name": {
			body:     `resources { ["w"] { ` + widget + `metadata { name = 1 } } }`,
			headline: "metadata.name must be a String, not Int",
		},
		"text as metadata": {
			body: `resources { ["w"] { ` + widget + `metadata = "x" } }`, headline: "metadata must be an object",
		},
		"elements among fields": {
			body:     `resources { ["w"] { ` + widget + `spec { items { a = 1; "b" } } } }`,
			headline: "W/w: spec.items mixes list elements with named fields", line: "2",
		},
		"elements at the top": {
			body:     `resources { ["w"] { ` + widget + `"b" } }`,
			headline: "W/w: the object mixes list elements",
		},
		"misspelt collection": {
			root:     extendsTemplate + `configmaps { ["a"] { data { ["k"] = "v" } } }`,
			headline: "`configmaps` is not a collection of objects; did you mean `configMaps`?",
		},
		"visible variable": {
			root:     extendsTemplate + `replicas: Int = 1`,
			headline: "`replicas` is not a collection",
			hint:     "`hidden replicas`",
		},
		"visible mapping": {
			root:     extendsTemplate + `labels: Mapping<String, String> = new { ["a"] = "b" }`,
			headline: `labels["a"] is not a Kubernetes object`, hint: "`hidden labels`",
		},
		"mistyped drop": {
			body:     "configMaps { [\"debug\"] {}; [\"main\"] {} }\ndrop { [\"ConfigMap/debg\"] = true }",
			headline: "drop: there is no object `ConfigMap/debg`; did you mean `ConfigMap/debug`?",
			hint:     "ConfigMap/debug, ConfigMap/main", line: "3",
		},
		"ambiguous drop": {
			body:     twoNamespaces + "\ndrop { [\"ConfigMap/cfg\"] = true }",
			headline: "drop: `ConfigMap/cfg` matches 2 objects",
			hint:     `ConfigMap/x/cfg (configMaps["a"]), ConfigMap/y/cfg (configMaps["b"])`, line: "3",
		},
		"cluster outside the table": {
			root:     amendsTemplate + `clusters { ["us-1"] {}; ["eu-1"] {} }`,
			headline: "cluster `c1` is not in the cluster table", hint: "eu-1, us-1",
		},
	}
	userFrame := regexp.MustCompile(`(?m)^(?:│ )?at .*/fleet\.pkl, line (\d+)\)`)
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if c.root == "" {
				c.root = amendsTemplate
			}
			report := oneLeaf(t, c.root, c.body).refusal("-m", "out", leafModule)
			message, _, _ := strings.Cut(report, "\n\n")
			headline, hint, _ := strings.Cut(message, "\n")
			if !strings.Contains(headline, c.headline) || !strings.Contains(hint, c.hint) {
				t.Errorf("want %q, then %q; got:\n%s", c.headline, c.hint, message)
			}
			if frame := userFrame.FindStringSubmatch(report); c.line != "" && (frame == nil || frame[1] != c.line) {
				t.Errorf("want line %s; got:\n%s", c.line, report)
			}
		})
	}
}
