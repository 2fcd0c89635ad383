package templates_test

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	someDigest  = "sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
	checksumKey = "fleetgen/config-checksum"
	// typedDeployment binds its selector to its pods' labels, which finish must not follow.
	typedDeployment = `deployments { ["web"] { spec { selector { matchLabels = template.metadata.labels }; ` +
		`template { metadata { labels { ["app"] = "web" } }; ` +
		`spec { containers { new { name = "main"; image = "web:1" } } } } } } }` + "\n"
)

// wantObjects compares the leaf's objects with YAML, as data.
func wantObjects(t *testing.T, p project, want string) {
	t.Helper()
	got := objectsIn(t, slices.Collect(maps.Values(p.render(leafModule)))...)
	for id, fields := range objectsIn(t, want) {
		if !reflect.DeepEqual(got[id], fields) {
			t.Errorf("%v:\n got %v\nwant %v", id, got[id], fields)
		}
		delete(got, id)
	}
	if len(got) > 0 {
		t.Errorf("also rendered %v", got)
	}
}

func TestFinishPodsAmendEverySortOfPodSpec(t *testing.T) {
	t.Parallel()
	const upstream = `apiVersion: v1
kind: Pod
metadata: {name: up}
spec:
  fromTheFuture: {a: 1}
  volumes: [{name: gone}, {name: kept}]
  containers: [{name: main, image: web, newer: true, ports: [{name: debug, containerPort: 1}, {containerPort: 2}]}]
`
	p := withUpstream(t, upstream, typedDeployment+`
pods { ["bare"] { spec { initContainers = null; containers = module.deployments["web"].spec.template.spec.containers
  .toList().toListing() } } }
resources {
  ["partial"] { apiVersion = "a.io/v1"; kind = "W"
    spec { none = null; sets { new { podTemplate { spec { containers { new { name = "main" } } } } } } } }
  ["policy"] { apiVersion = "a.io/v1"; kind = "P"; template { spec { containers { new { name = "*" } } } } }
}
finish {
  pods {
    ["init"] { initContainers { new { name = "init"; image = "init" } } }
    ["tidy"] {
      volumes { [[name == "gone"]] { omit = true } }
      containers { [[name == "main"]] { tty = true; ports { [[name == "debug"]] { omit = true } } } }
    }
  }
}
imageTags { ["init"] = "2" }
`)
	const added = `initContainers: [{name: init, image: "init:2"}]`
	wantObjects(t, p, `apiVersion: v1
kind: Pod
metadata: {name: up}
spec:
  fromTheFuture: {a: 1}
  volumes: [{name: kept}]
  containers: [{name: main, image: web, newer: true, tty: true, ports: [{containerPort: 2}]}]
  `+added+`
---
apiVersion: v1
kind: Pod
metadata: {name: bare}
spec: {containers: [{name: main, image: "web:1", tty: true}], `+added+`}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: main, image: "web:1", tty: true}], `+added+`}
---
apiVersion: a.io/v1
kind: W
metadata: {name: partial}
spec: {none: null, sets: [{podTemplate: {spec: {containers: [{name: main, tty: true}], `+added+`}}}]}
---
apiVersion: a.io/v1
kind: P
metadata: {name: policy}
template: {spec: {containers: [{name: "*"}]}}
`)
}

func TestALowerLayerTakesBack(t *testing.T) {
	t.Parallel()
	root := amendsTemplate + `
finish {
  labels { ["team"] = "shop"; ["tier"] = "web" }
  annotations { ["owner"] = "shop" }
  pods { ["a"] { hostPID = true }; ["b"] { hostIPC = true } }
}
imageTags { ["web"] = "2" }
` + typedDeployment
	wantObjects(t, oneLeaf(t, root, `
finish { labels { ["tier"] = null }; annotations { ["owner"] = null }; pods { ["a"] = null; ["b"] { hostname = "h" } } }
imageTags { ["web"] = null }
`), `apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {team: shop}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web, team: shop}}
    spec: {hostIPC: true, hostname: h, containers: [{name: main, image: "web:1"}]}
`)
}

func TestNullAndOmitInTypedObjects(t *testing.T) {
	t.Parallel()
	root := amendsTemplate + `
local class Own { apiVersion = "a.io/v1"; kind = "O"; map: Mapping<String, String?>; list: Listing<Item> }
local class Item { omit = true }
secrets { ["s"] { metadata { labels { ["a"] = "1" } }; data { ["a"] = "YQ=="; ["b"] = "Yg==" } } }
services { ["s"] { spec { ports { new { port = 1 }; new { port = 2 } } } } }
pods { ["p"] { spec {
  volumes { new { name = "v" } }
  containers {
    new { name = "side"; image = "side" }
    new {
      name = "main"; image = "web"
      env { new { name = "A" }; new { name = "B" }; new { name = "C"; omit = true } }
      volumeMounts { new { name = "v"; mountPath = "/v" } }
      resources { limits { ["cpu"] = 1; ["memory"] = 1.gib } }
    }
  }
} } }
resources {
  ["r"] { apiVersion = "a.io/v1"; kind = "R"; map = new Mapping { ["a"] = null }; list { new { omit = true } } }
  ["o"] = new Own { map { ["a"] = null }; list { new {} } }
}`
	const leaf = `
secrets { ["s"] { metadata { labels { ["a"] = null } }; data { ["a"] = null } } }
services { ["s"] { spec { ports { [[port == 1]] { omit = true } } } } }
pods { ["p"] { spec {
  volumes { [[name == "v"]] { omit = true } }
  containers {
    [[name == "side"]] { omit = true }
    [[name == "main"]] {
      env { [[name == "A"]] { omit = true }; [[name == "C"]] { omit = false } }
      volumeMounts { [[name == "v"]] { omit = true } }
      resources { limits { ["cpu"] = null } }
    }
  }
} } }
`
	const want = `{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {b: Yg==}}
---
{apiVersion: v1, kind: Service, metadata: {name: s}, spec: {ports: [{port: 2}]}}
---
apiVersion: v1
kind: Pod
metadata: {name: p}
spec: {containers: [{name: main, image: web, env: [{name: B}, {name: C}], resources: {limits: {memory: 1Gi}}}]}
---
{apiVersion: a.io/v1, kind: R, metadata: {name: r}, map: {a: null}, list: [{omit: true}]}
---
{apiVersion: a.io/v1, kind: O, metadata: {name: o}, map: {a: null}, list: [{omit: true}]}
`
	wantObjects(t, oneLeaf(t, root, leaf), "---\n"+want)
	// The last pass copies objects, and must not turn what was taken back into data.
	finished := strings.ReplaceAll(want, "metadata: {", "metadata: {namespace: ns, ")
	finished = strings.Replace(finished, "image: web", `image: "web:2"`, 1)
	wantObjects(t, oneLeaf(t, root, leaf+`finish { namespace = "ns" }; imageTags { ["web"] = "2" }`), "---\n"+finished)
}

func TestFinishNamespaceKnowsScopes(t *testing.T) {
	t.Parallel()
	crd := func(kind, scope, versions string) string {
		return fmt.Sprintf("apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n"+
			"  name: %ss.a.io\nspec:\n  group: a.io\n  versions:\n%s\n  names: {kind: %s}\n  scope: %s\n---\n",
			strings.ToLower(kind), versions, kind, scope)
	}
	// The duplicate key would fail if the schemas were parsed.
	upstream := crd("Wide", "Cluster", "  - {name: v1, name: v1}") +
		crd("Narrow", "Namespaced", "  - name: v1\n    scope: Cluster") +
		crd("Dropped", "Cluster", "  - name: v1") + configMap("c")
	files := withUpstream(t, upstream, `
drop { ["CustomResourceDefinition/droppeds.a.io"] = true }
resources {
  for (name in List("Wide", "Narrow", "Dropped", "Own", "Unknown")) {
    [name.toLowerCase()] { apiVersion = "a.io/v1"; kind = name }
  }
  ["owns.a.io"] {
    apiVersion = "apiextensions.k8s.io/v1"; kind = "CustomResourceDefinition"
    spec { group = "a.io"; scope = "Cluster"; names { kind = "Own" } }
  }
}
namespaces { ["x"] {} }
configMaps { ["named"] { metadata { namespace = "other" } } }
finish { namespace = "ns" }`).render(leafModule)
	var got []string
	for name := range files {
		if !strings.Contains(name, "CustomResourceDefinition") {
			got = append(got, strings.TrimSuffix(strings.TrimPrefix(name, leafDir), ".yaml"))
		}
	}
	slices.Sort(got)
	want := []string{
		"dropped-a.io-Dropped", "ns-c-ConfigMap", "ns-narrow-a.io-Narrow", "ns-unknown-a.io-Unknown",
		"other-named-ConfigMap", "own-a.io-Own", "wide-a.io-Wide", "x-Namespace",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFinishKeepsTheTextOfWhatItDoesNotChange(t *testing.T) {
	t.Parallel()
	files := withUpstream(t, upstreamSOPS, `finish { namespace = "ns"; labels { ["a"] = "b" } }`).render(leafModule)
	if got := files[leafDir+"s-Secret.yaml"]; got != upstreamSOPS {
		t.Errorf("the SOPS file became:\n%s", got)
	}
	files = withUpstream(t, upstreamDeployment, `imageTags { ["unused"] = "1" }`).render(leafModule)
	if got := files[leafDir+"a-web-apps-Deployment.yaml"]; got != upstreamDeployment {
		t.Errorf("the Deployment became:\n%s", got)
	}
}

func TestFinishWarnsOfASealedSecretWithoutANamespace(t *testing.T) {
	t.Parallel()
	sealed := func(metadata string) string {
		return "---\n{apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, metadata: {" + metadata + "}}\n"
	}
	upstream := sealed("name: bare") + sealed("name: named, namespace: a") +
		sealed(`name: wide, annotations: {sealedsecrets.bitnami.com/cluster-wide: "true"}`)
	facts := withUpstream(t, upstream, `finish { namespace = "ns" }`).pkl("eval", "-x", "fleetgenFacts", leafModule)
	if !strings.Contains(facts, "SealedSecret/bare opens only if it was sealed for `ns`") ||
		strings.Count(facts, "opens only") != 1 {
		t.Errorf("got %s", facts)
	}
}

func TestRestartOnChange(t *testing.T) {
	t.Parallel()
	container := func(fields string) string { return "containers: [{name: m, image: i, " + fields + "}]" }
	volume := func(fields string) string { return container("") + ", volumes: [{name: v, " + fields + "}]" }
	variable := func(source string) string { return "env: [{name: A, valueFrom: {" + source + "}}]" }
	// Each pod is named after what it should follow.
	pods := map[string]string{
		"c-env":       container(variable("configMapKeyRef: {name: x, key: a}")),
		"c-from":      container("envFrom: [{configMapRef: {name: x}}]"),
		"c-init":      container("") + ", initContainers: [{name: i, image: i, envFrom: [{configMapRef: {name: x}}]}]",
		"c-volume":    volume("configMap: {name: x}"),
		"c-projected": volume("projected: {sources: [{configMap: {name: x}}]}"),
		"s-env":       container(variable("secretKeyRef: {name: x, key: a}")),
		"s-from":      container("envFrom: [{secretRef: {name: x}}]"),
		"s-volume":    volume("secret: {secretName: x}"),
		"s-projected": volume("projected: {sources: [{secret: {name: x}}]}"),
		"s-csi":       volume("csi: {driver: d, nodePublishSecretRef: {name: x}}"),
		"s-rbd":       volume("rbd: {secretRef: {name: x}}"),
		"s-azure":     volume("azureFile: {secretName: x}"),
		"s-pull":      container("") + ", imagePullSecrets: [{name: x}]",
		"sealed-from": container("envFrom: [{secretRef: {name: sealed}}]"),
		"sops-from":   container("envFrom: [{secretRef: {name: sops}}]"),
		"crd-from":    container("envFrom: [{secretRef: {name: inner}}]"),
		"none-absent": container("envFrom: [{secretRef: {name: absent}}]"),
		"none-far":    container("envFrom: [{configMapRef: {name: far}}]"),
	}
	workload := func(apiVersion, kind, name, pod string) string {
		return fmt.Sprintf("---\n{apiVersion: %s, kind: %s, metadata: {name: %s}, spec: {template: {spec: {%s}}}}\n",
			apiVersion, kind, name, pod)
	}
	upstream := workload("batch/v1", "Job", "none-job", pods["c-from"])
	for name, pod := range pods {
		upstream += workload("apps/v1", "Deployment", name, pod)
	}
	// A leaf for each change; in "cosmetic", only a label and the order of keys differ.
	changes := []string{"base", "cosmetic", "c", "s", "sealed", "sops", "crd"}
	files := map[string]string{"fleet/up.yaml": upstream, "fleet/fleet.pkl": amendsTemplate + `
local function value(name) = if (module.cluster == name) "new" else "old"
upstream { files { read("up.yaml") } }
finish { namespace = "ns"; restartOnChange = true }
configMaps {
  ["x"] {
    metadata { labels { ["a"] = value("cosmetic") } }
    data { when (value("cosmetic") == "new") { ["b"] = "" }; ["a"] = value("c")
      when (value("cosmetic") == "old") { ["b"] = "" } }
  }
  ["far"] { metadata { namespace = "far" } }
}
secrets { ["x"] { stringData { ["a"] = value("s") } } }
resources {
  ["sealed"] { apiVersion = "bitnami.com/v1alpha1"; kind = "SealedSecret"
    spec { encryptedData { a = value("sealed") } } }
  ["sops"] { apiVersion = "v1"; kind = "Secret"; data { a = "ENC[\(value("sops"))]" }; sops { mac = "m" } }
  ["outer"] { apiVersion = "isindir.github.com/v1alpha3"; kind = "SopsSecret"; sops { mac = "m" }
    spec { secretTemplates { new { name = "inner"; stringData { a = "ENC[\(value("crd"))]" } } } } }
}`}
	var leaves []string
	for _, change := range changes {
		leaves = append(leaves, "fleet/shop/dev/"+change+"/fleet.pkl")
		files[leaves[len(leaves)-1]] = amendsParent
	}
	rendered := newProject(t, files).render(leaves...)
	for name := range pods {
		file := func(change string) string { return rendered["shop/dev/"+change+"/ns-"+name+"-apps-Deployment.yaml"] }
		follows, _, _ := strings.Cut(name, "-")
		if strings.Contains(file("base"), checksumKey) != (follows != "none") || file("base") == "" {
			t.Errorf("%s:\n%s", name, file("base"))
		}
		for _, change := range changes {
			if restarts := file(change) != file("base"); restarts != (change == follows) {
				t.Errorf("%s, after the change %q: restarts is %t", name, change, restarts)
			}
		}
	}
	if job := rendered["shop/dev/base/ns-none-job-batch-Job.yaml"]; job == "" || strings.Contains(job, checksumKey) {
		t.Errorf("a Job's template cannot change, but got:\n%s", job)
	}
}

func TestFinishRefusals(t *testing.T) {
	userFrame := regexp.MustCompile(`(?m)^(?:│ )?at .*/fleet\.pkl, line (\d+)\)`)
	// Each body is on line 2 of the leaf.
	for body, want := range map[string]string{
		`imageTags { ["web:1"] = "2" }`:                  "the key `web:1` has a tag or a digest",
		`imageTags { ["web@` + someDigest + `"] = "2" }`: "has a tag or a digest",
		`imageTags { ["example.com/*"] = "2" }`:          "is not the name of an image",
		`imageTags { ["unused"] = "1.0+build" }`:         "`1.0+build` is not a tag or a digest",
		`imageTags { ["web"] = "web:2" }`:                "`web:2` is not a tag or a digest",
		`imageTags { ["web"] = "sha256:abc" }`:           "is not a tag or a digest",
		`imageTags { ["web"] = "" }`:                     "is not a tag or a digest",
		`imageTags { ["web"] = 1.4 }`:                    "Expected value of type `String`",
		`finish { namespace = "Shop" }`:                  "`Shop` is not a valid namespace",
		`finish { label { ["a"] = "b" } }`:               "Cannot find property `label`",
		`finish { labels { ["a b"] = "c" } }`:            "`a b` is not a valid label or annotation key",
		`finish { labels { ["a"] = "b c" } }`:            "`b c` is not a valid label value",
		`finish { labels { ["app"] = "other" } }`:        "change `app` to `other` on the pods of Deployment/web",
		`finish { pods { ["a"] { hostPid = true } } }`:   "Cannot find property `hostPid`",
		`finish { pods { ["a"] { hostPID = "yes" } } }`:  "Expected value of type `Boolean`",

		`finish { pods { ["a"] { containers { new { name = "s" } } } } }`: `finish.pods["a"]: ` +
			"missing required field containers[1].image",
		`finish { pods { ["a"] { volumes { new { emptyDir {} } } } } }`: "missing required field volumes[0].name",
	} {
		t.Run(body, func(t *testing.T) {
			t.Parallel()
			report := oneLeaf(t, amendsTemplate+typedDeployment, body).refusal(leafModule)
			headline, _, _ := strings.Cut(report, "\n")
			if frame := userFrame.FindStringSubmatch(report); !strings.Contains(headline, want) ||
				frame == nil || frame[1] != "2" {
				t.Errorf("want %q at line 2; got:\n%s", want, report)
			}
		})
	}
}

func TestRefusalsWithoutALine(t *testing.T) {
	for body, want := range map[string]string{
		`finish = "yes"`: "`finish` was replaced by a value of another type",
		`pods { ["p"] { spec { containers { new { name = "a"; image = "a"; omit = true } } } } }`: "all of " +
			"`containers` is taken back",
	} {
		t.Run(body, func(t *testing.T) {
			t.Parallel()
			headline, _, _ := strings.Cut(oneLeaf(t, amendsTemplate, body).refusal(leafModule), "\n")
			if !strings.Contains(headline, want) {
				t.Errorf("want %q; got %s", want, headline)
			}
		})
	}
}

func TestAFleetKeepsItsOwnFinishAndImageTags(t *testing.T) {
	t.Parallel()
	p := oneLeaf(t, extendsTemplate+`
hidden finish { namespace = "mine" }
hidden imageTags: Mapping<String, String> = new { ["web"] = "not a tag" }
`, `pods { [module.finish.namespace] { spec { containers { new { name = "a"; image = "web" } } } } }`)
	wantObjects(t, p, flowObject("v1", "Pod", "name: mine", "spec: {containers: [{name: a, image: web}]}"))
}
