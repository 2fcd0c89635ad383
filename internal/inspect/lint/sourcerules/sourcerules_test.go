package sourcerules

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"fleetgen/internal/testenv"
)

const root = `open module fleet
extends "../templates/AppEnvCluster.pkl"
hidden size: Int = 1
hidden needed: String
configMaps { ["settings"] { data { ["LOG_LEVEL"] = "info"; ["size"] = "\(module.size)" } } ["worker-1"] {} }
secrets { ["s"] { stringData { ["password"] = "hunter2" } } }
resources { ["r"] { apiVersion = "a.io/v1"; kind = "R"; spec { n = 1; memory = 1.gib; copy = module.size } } }
deployments { [module.app] { spec { replicas = module.size; selector { matchLabels { ["a"] = "b" } }
  template { metadata { labels { ["a"] = "b" } } spec { containers { new {
    name = "main"; image = "i"; env { new { name = "LOG_LEVEL"; value = "hunter2" } } } } } } } } }
`

func containers(body string) string {
	return `deployments { [module.app] { spec { template { spec { containers { ` + body + ` } } } } } }`
}

func withRoot(t *testing.T, layers map[string]string) project {
	t.Helper()
	p := newProject(t)
	p.write("fleet.pkl", root)
	for dir, body := range layers {
		p.layer(dir, body)
	}
	return p
}

func TestExampleFleetIsClean(t *testing.T) {
	p := newProject(t)
	p.must(os.CopyFS(p.path(""), os.DirFS(filepath.Join(testenv.Root(), "fleet"))))
	p.expect(p.check(p.render()))
}

func TestDeadPredicate(t *testing.T) {
	p := withRoot(t, map[string]string{
		"typo/e/c":    containers("[[name == \"main\"]] { env {\n[[name == \"LOGLEVEL\"]] { value = \"x\" } } }"),
		"secret/e/c":  containers(`[[true]] { env { [[value == "hunter2!"]] { value = "x" } } }`),
		"empty/e/c":   containers(`[[true]] { ports { [[name == "http"]] { containerPort = 1 } } }`),
		"waiting/e/c": containers(`when (module.env == "prod") { [[name == "none"]] { image = "x" } }`),
		"once/e":      containers(`[[name == module.cluster]] { image = "x" }`),
		"once/e/main": "", "once/e/other": "",
	})
	p.expect(
		p.check(p.render()),
		`typo/e/c:3 dead-predicate~nearest name is "LOG_LEVEL"`,
		"secret/e/c:2 dead-predicate",
		"empty/e/c:2 dead-predicate",
	)
	p.expect(p.check(p.render("once/e/other")))
	p.expect(p.check(p.render("typo/e/c", "empty")), "typo/e/c:3 dead-predicate", "empty/e/c:2 dead-predicate")
}

func TestMistypedKey(t *testing.T) {
	p := withRoot(t, map[string]string{
		"object/e/c":   `configMaps { ["setings"] { data { ["a"] = "b" } } ["worker-2"] {} }`,
		"value/e/c":    `configMaps { ["settings"] { data { ["LOGLEVEL"] = "debug" } } }`,
		"payments/e/c": "configMaps { [\"payments\"] {} }\ndeployments { [\"payments\"] { spec { replicas = 2 } } }",
		"both/e/c":     `configMaps { ["settings"] { data { ["a"] = "b" } } ["setting"] {} }`,
		"computed":     `configMaps { [module.app] {} }`,
		"computed/e/c": `configMaps { ["compuetd"] {} }`,
	})
	p.expect(
		p.check(p.render()),
		`object/e/c:2 mistyped-key~write ["settings"]`,
		`value/e/c:2 mistyped-key~write ["LOG_LEVEL"]`,
		`computed/e/c:2 mistyped-key~write ["computed"]`,
	)
}

func TestIsSlip(t *testing.T) {
	for want, pairs := range map[bool]string{
		true: "setings/settings setting/settings caht/chat LOGLEVEL/LOG_LEVEL log-level/LOG_LEVEL " +
			"debg/debug TIMEOOUT/TIMEOUT app.nmae/app.name",
		false: "worker-1/worker-2 worker/worker2 DB_HOST/DB_PORT HTTP_PROXY/HTTPS_PROXY " +
			"http_proxy/HTTP_PROXY zone-a/zone-b " +
			"reader/leader stage/state MIN_SIZE/MAX_SIZE tls.crt/tls.key api/app redis/redis-a sharda/shardb eu-west/eu-east",
	} {
		for pair := range strings.FieldsSeq(pairs) {
			if typed, inherited, _ := strings.Cut(pair, "/"); isSlip(typed, inherited) != want {
				t.Errorf("%s: want %v", pair, want)
			}
		}
	}
}

func TestSwallowedDefault(t *testing.T) {
	p := withRoot(t, map[string]string{
		"bare/e/c":   `resources { ["r"] { spec { default = true } } }`,
		"block/e/c":  `resources { ["r"] { spec { profiles { default { a = 1 } } } } }`,
		"quoted/e/c": `resources { ["r"] { spec { ["default"] = true } } }`,
		"used/e/c":   `resources { ["r"] { spec { items { default { a = 1 } ["x"] {} } } } }`,
		"typed/e/c":  "local class T { default: Int }\nresources { [\"r\"] { spec { t = new T { default = 1 } } } }",
		"helm/e/c": `argocd { repoURL = "https://example.com/r.git" }
helm { namespace = "n"; charts { default { version = "1.0.0" } ["c"] { ` +
			`repoURL = "https://example.com"; chart = "c"; values { new {
  class_ { default = true } } } } } }`,
	})
	// Today's template refuses these. A fleet may still have an older one.
	p.must(os.RemoveAll(filepath.Join(p.dir, "templates")))
	oldest := testenv.Released(t, "project.tar.gz")[0]
	p.must(exec.CommandContext(t.Context(), "tar", "-xzf", oldest, "-C", p.dir, "./templates").Run())
	p.expect(
		p.check(p.render()),
		`bare/e/c:2 swallowed-default~["default"]`,
		"block/e/c:2 swallowed-default",
		"helm/e/c:4 swallowed-default",
	)
}

func TestSkippedSymlink(t *testing.T) {
	count := func(glob string) string {
		return `configMaps { ["n"] { data { for (k, _ in read*(` + glob + `)) { [k.sha1] = k } } } }`
	}
	p := withRoot(t, map[string]string{
		"flat/e/c": count(`"../../../conf/*.{ini,cfg}"`), "deep/e/c": count(`"../../../conf/**.txt"`),
		"ini/e/c": count(`"../../../conf/*.\(module.app)"`), "other/e/c": count(`"../../../conf/[a-k]*.ini"`),
		"fixed/e/c": count(`"../../../con?/link.ini"`),
	})
	p.write("conf/a.ini", "")
	p.write("more/b.txt", "")
	p.must(os.Symlink("a.ini", p.path("conf/link.ini")))
	p.must(os.Symlink("../more", p.path("conf/dir")))
	input := p.render()
	p.expect(
		p.check(input),
		"flat/e/c:2 skipped-symlink~conf/link.ini",
		"ini/e/c:2 skipped-symlink~conf/link.ini",
		"deep/e/c:2 skipped-symlink~conf/dir,",
	)
	for module, rendered := range input.Baseline {
		namesTheLink := strings.HasPrefix(module, p.path("fixed")+"/")
		for path, data := range rendered {
			text := string(data)
			if strings.Contains(text, "b.txt") || strings.Contains(text, "link.ini") && !namesTheLink {
				t.Errorf("Pkl did follow a link in %s", path)
			}
		}
	}
}

func TestUnusedModule(t *testing.T) {
	p := withRoot(
		t,
		map[string]string{"a/e/c": "import \".../lib/used.pkl\"\nimport* \"../../../globbed/*.pkl\"", "leafless": ""},
	)
	p.write("lib/used.pkl", `import "indirect.pkl"`)
	for _, name := range []string{"lib/indirect.pkl", "globbed/a.pkl", "lib/old.pkl"} {
		p.write(name, "a = 1")
	}
	p.write("lib/test.pkl", `amends "pkl:test"`)
	p.expect(p.check(p.render()), "lib/old.pkl:1 unused-module", "leafless:1 unused-module")
	p.expect(p.check(p.render("a")))
}

func TestRedundantOverride(t *testing.T) {
	p := withRoot(t, map[string]string{
		"variable/e/c":  "size = 1",
		"secret/e/c":    `secrets { ["s"] { stringData { ["password"] = "hunter2" } } }`,
		"predicate/e/c": containers(`[[name == "main"]] { image = "i" }`),
		"computed/e/c":  "size = 2\ndeployments { [\"computed\"] { spec { replicas = 2 } } }",
		"late/e":        `deployments { ["late"] { spec { replicas = 1 } } }`,
		"late/e/same":   "", "late/e/other": "size = 2",
		"restored":     "size = 2",
		"restored/e/c": "size = 1",
		"texts/e/c":    `resources { ["r"] { spec { n = 1.0; memory = 1024.mib } } }`,
		"lexical/e/c":  "local n = 5\nresources { [\"r\"] { spec { n = 1; m = n } } }",
		"required/e/c": "needed = \"x\"\nconfigMaps { [module.needed] {} }",
		"default/e/c":  `argocd { repoURL = "https://example.com/r.git"; syncPolicy { prune = false } }`,
		"loop/e/c":     `configMaps { for (k in List("settings", "new")) { [k] { data { ["LOG_LEVEL"] = "info" } } } }`,
		"fallback":     `configMaps { ["settings"] { data { default = (_) -> "x" } } }`,
		"fallback/e/c": `configMaps { ["settings"] { data { ["new"] = "x" } } }`,
		"imported/e/a": "size = 1",
		"imported/e/b": `resources { ["r"] { spec { n = import("../a/fleet.pkl").size + 1 } } }`,
	})
	p.expect(
		p.check(p.render()),
		"variable/e/c:2 redundant-override",
		`secret/e/c:2 redundant-override secrets["s"].stringData["password"]`,
		"predicate/e/c:2 redundant-override",
		"computed/e/c:3 redundant-override",
		"imported/e/a:2 redundant-override",
	)
	p.expect(p.check(p.render("late/e/same", "imported/e/a")))
}

func TestRedundantOverrideBesideANeededOne(t *testing.T) {
	const fallback = `configMaps { ["settings"] { data { default = (_) -> "x" } } }`
	const entry = `configMaps { ["settings"] { data { ["new"] = "x" } } }`
	p := withRoot(t, map[string]string{
		"twice/e": "size = 1", "twice/e/c": "size = 1",
		"back/e": "size = 2", "back/e/c": "size = 1\n" + `resources { ["r"] { spec { n = 1 } } }`,
		// The entry equals `super`, which is the default, and yet it makes the key.
		"mixed": fallback + "\nsize = 1", "mixed/e/a": entry + "\nsize = 1", "mixed/e/b": "",
		"either": fallback, "either/e": entry, "either/e/c": entry,
	})
	p.expect(
		p.check(p.render()),
		"twice/e:2 redundant-override",
		"twice/e/c:2 redundant-override",
		"back/e/c:3 redundant-override",
		"mixed:3 redundant-override",
		"mixed/e/a:3 redundant-override",
		"either/e/c:2 redundant-override",
	)
}

func TestBelongsInApp(t *testing.T) {
	p := withRoot(t, map[string]string{
		"all/a": "size = 2", "all/a/c": "", "all/a/d": "", "all/b": "size = 2", "all/b/c": "",
		"most/a": "size = 2", "most/a/c": "", "most/b": "size = 2", "most/b/c": "", "most/bare/c": "",
		"local/a": "local n = 2\nsize = n", "local/a/c": "", "local/b": "local n = 3\nsize = n", "local/b/c": "",
	})
	p.expect(p.check(p.render()), "all/a:2 belongs-in-parent all 2 envs of the app set the same size~all/fleet.pkl")
	p.expect(p.check(p.render("all/a")))
}

func TestBelongsInParent(t *testing.T) {
	const entries = `configMaps { ["settings"] { data { `
	p := withRoot(t, map[string]string{
		"new/e/a":    "size = 2",
		"new/e/b":    "\nsize   = 2",
		"merged/e":   entries + `["a"] = "1" } } }`,
		"merged/e/a": entries + `["b"] = "1" } } }`,
		"merged/e/b": entries + `["b"] = "1" } } }`,
		"order/e/a":  entries + `["a"] = "1"; ["b"] = "1" } } }` + "\nsize = 2",
		"order/e/b":  entries + `["b"] = "1" } } }` + "\nsize = 2",
		"most/e/a":   "size = 2",
		"most/e/b":   "size = 2",
		"most/e/c":   "",
		"only/e/a":   "size = 2",
		"local/e/a":  "local n = 2\nsize = n",
		"local/e/b":  "local n = 3\nsize = n",
	})
	p.expect(
		p.check(p.render()),
		"new/e/a:2 belongs-in-parent~to a new ",
		"order/e/a:3 belongs-in-parent~the same size Move it",
		`merged/e/a:2 belongs-in-parent~data["b"]`,
	)
	p.expect(p.check(p.render("most/e/a", "most/e/b")))
}
