package sourcerules

import (
	"os"
	"strings"
	"testing"
)

func pod(body string) string {
	return `deployments { [module.app] { spec { template { spec { ` + body + ` } } } } }`
}

func TestUnreadVariable(t *testing.T) {
	const literal = `deployments { [module.app] { spec { minReadySeconds = 7 } } }`
	p := withRoot(t, map[string]string{
		"read/e/c": "wait = 2",
		"literal":  literal, "literal/e/c": "wait = 2",
		"both": literal + "\nwait = 2", "both/e/c": "wait = 3",
		"fallback": "wait = 2", "fallback/e/c": "wait = 3",
		"some/e": "wait = 2", "some/e/a": literal, "some/e/b": "",
		"block/e/c":   `tags { ["a"] = "b" }`,
		"amended":     `tags = new { ["a"] = "b" }`,
		"amended/e/c": `tags { ["c"] = "d" }` + "\n" + `configMaps { ["t"] { data = module.tags } }`,
		"facts/e/c":   "needed = \"x\"\n" + `clusters { ["c"] { context = module.needed } }`,
		"twice/e/c":   "size = 2\n" + `configMaps { ["settings"] { data { ["size"] = "7" } } }`,
		"super/e/c":   "wait = 2\n" + strings.Replace(literal, "7", "super.minReadySeconds + 1", 1),
		"local/e/c":   "local spare = 1",
	})
	p.write("fleet.pkl", "open module fleet\nextends \"../templates/AppEnvCluster.pkl\"\nhidden forgotten: Int = 1\n"+
		"hidden wait: Int = 1\nhidden tags: Mapping<String, String>\nhidden later: Int = 1\n"+
		strings.Replace(root[strings.Index(root, "hidden size"):], "replicas = module.size",
			"minReadySeconds = module.wait; when (false) { replicas = module.later }", 1))
	p.expect(
		p.check(p.render()),
		"fleet.pkl:3 unread-variable `forgotten`",
		"literal/e/c:2 unread-variable `wait`~`module.wait`",
		"both:3 unread-variable",
		"both/e/c:2 unread-variable",
		"block/e/c:2 unread-variable `tags`",
	)
	p.expect(p.check(p.render("some/e/a")))
}

func TestEmptyBlock(t *testing.T) {
	p := withRoot(t, map[string]string{
		"mapping": pod(`nodeSelector { ["disk"] = "ssd" }`), "mapping/e/c": pod(`nodeSelector {}`),
		"listing/e/c": containers(`[[name == "main"]] { env {} }`),
		"typed":       pod(`securityContext { runAsUser = 1 }`), "typed/e/c": pod(`securityContext {}`),
		"dynamic/e/c":    `resources { ["r"] { spec {} } }`,
		"entry/e/c":      `configMaps { ["settings"] {} }`,
		"collection/e/c": `secrets {}`,
		"creates/e/c": pod(`nodeSelector {}; securityContext {}; volumes { new { name = "v"; emptyDir {} } }`) + `
configMaps { ["new"] {} ["other"] { metadata {} } }
resources { ["r"] { spec { fresh {}; ["a-b"] {}; c = constant } } }
local const constant = new Dynamic { inner {} }`,
		"assigns/e/c": containers(`[[name == "main"]] { env = new Listing {} }`),
		"some":        pod(`when (module.cluster == "a") { nodeSelector { ["disk"] = "ssd" } }`),
		"some/e":      pod(`nodeSelector {}`), "some/e/a": "", "some/e/b": "",
	})
	p.expect(
		p.check(p.render()),
		"mapping/e/c:2 empty-block~spec.nodeSelector keeps",
		"listing/e/c:2 empty-block",
		"typed/e/c:2 empty-block",
		"dynamic/e/c:2 empty-block",
		"entry/e/c:2 empty-block",
		"collection/e/c:2 empty-block",
	)
}

func TestValueAsDefault(t *testing.T) {
	data := func(body string) string { return `configMaps { ["n"] { data ` + body + ` } }` }
	p := withRoot(t, map[string]string{
		"text/e/c":       data(`{ default = "hunter2"; ["a"] = "b" }`),
		"computed/e/c":   data(`{ default = module.app; ["a"] = "b" }`),
		"assigned/e/c":   data(`= new { default = "x"; ["a"] = "b" }`),
		"local/e/c":      data(`= own`) + "\n" + `local own: Mapping<String, String> = new { default = "x"; ["a"] = "b" }`,
		"collection/e/c": `serviceAccounts { default = new Dynamic { automountServiceAccountToken = false } }`,
		"function/e/c":   data(`{ default = (_) -> "x"; ["a"] = "b" }`),
		"named/e/c":      data(`{ default = own; ["a"] = "b" }`) + "\nlocal own = (_) -> \"x\"",
		"object/e/c":     `serviceAccounts { default { automountServiceAccountToken = false } }`,
		"typed/e/c": `limitRanges { ["l"] { spec { limits { new { type = "Container"; default = own } } } } }
local own: Mapping<String, String> = new { ["cpu"] = "1" }
local class Inner { default: Int }
local class Outer { inner: Inner }
resources { ["r"] { spec { t = new Outer { inner { default = 1 } } } } }`,
	})
	p.expect(
		p.check(p.render()),
		`text/e/c:2 swallowed-default~configMaps["n"].data.default is left out`,
		"computed/e/c:2 swallowed-default",
		"assigned/e/c:2 swallowed-default",
		"local/e/c:3 swallowed-default",
		"collection/e/c:2 swallowed-default",
	)
}

// Pkl orders a body's members in another way once it has a generator.
func TestProbesKeepTheOrderOfFields(t *testing.T) {
	const dead = "\n" + `deployments { [[false]] { spec { replicas = 2 } } }`
	p := withRoot(t, map[string]string{
		"key/e/c":     `resources { ["r"] { spec { tags { ["a-b"] = "a"; team = "red" } } } }` + dead,
		"block/e/c":   `resources { ["r"] { spec { tags { ["a-b"] {}; team = "red" } } } }` + dead,
		"default/e/c": `resources { ["r"] { spec { tags { default { a = 1 } ["x"] {}; team = "red" } } } }` + dead,
	})
	p.expect(p.check(p.render()), "key/e/c:3 dead-predicate", "block/e/c:3 dead-predicate", "default/e/c:3 dead-predicate")
}

func TestUncheckedModule(t *testing.T) {
	p := withRoot(t, map[string]string{
		"fine/e/c":     "size = 2",
		"data/e/c":     `configMaps { ["n"] { data { ["own"] = read("fleet.pkl").text } } }`,
		"linked/e/c":   `import ".../lib/link.pkl"`,
		"unparsed/e/c": "",
		"changed":      "size = 2", "changed/e/a": "", "changed/e/b": "",
	})
	p.write("lib/real.pkl", "a = 1")
	p.must(os.Symlink("real.pkl", p.path("lib/link.pkl")))
	input := p.render()
	p.layer("unparsed/e/c", "\nsize = ) hunter2")
	// Without their files in the baseline, these leaves come out changed.
	delete(input.Baseline, p.path("changed/e/a/fleet.pkl"))
	delete(input.Baseline, p.path("changed/e/b/fleet.pkl"))
	p.expect(
		p.check(input),
		"data/e/c:0 unchecked-module~reads it as a file",
		"lib/real.pkl:0 unchecked-module~symlink",
		"unparsed/e/c:3 unchecked-module~parser",
		"changed:0 unchecked-module~probes change",
	)
	p.expect(p.check(p.render("fine")))
}
