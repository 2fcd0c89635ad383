package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// cacheEdit is one kind of change to a cachedFleet. It can be made again and again, in any state.
type cacheEdit struct {
	name         string
	aim          cachedCommand // whose result it changes
	apply        func(value string)
	mend         func() // for an edit that breaks the fleet
	mayDoNothing bool
}

func (f *cachedFleet) edits() []cacheEdit {
	const leaf, neighbour, layer = "fleet/shop/dev/c1/fleet.pkl", "fleet/mail/dev/c1/fleet.pkl", "fleet/mail/fleet.pkl"
	const plain = "amends \"...\"\n"
	return []cacheEdit{
		f.bump(cachedEval, "templates/AppEnvCluster.pkl"),
		f.bump(cachedEval, "fleet/shop/fleet.pkl"),
		f.bump(cachedEval, leaf),
		f.bump(cachedEval, "lib/words.pkl"),
		f.bump(cachedEval, "lib/word.txt"),
		f.bump(cachedEval, "lib/demo.txt"),
		f.bump(cachedEval, "fleet/conf/a.ini"),
		f.bump(cachedEval, "fleet/logs/agent.values.yaml"),
		f.bump(cachedEval, "fleet/shop/install.yaml"),
		f.bump(cachedCharts, "charts/agent/templates/pod.yaml"),

		f.toggle("fleet/shop/dev/fleet.pkl", plain+`finish { labels { ["env"] = "VALUE" } }`),
		f.toggle("fleet/mail/dev/c3/fleet.pkl", plain),
		f.toggle("fleet/extra/a.pkl", `value = "VALUE"`),
		f.toggle("fleet/optional.txt", "VALUE\r\n"), // which draws a warning
		f.toggle("fleet/shop/c2.txt", "VALUE"),
		f.toggle("fleet/conf/deep/b.ini", "VALUE"),
		f.toggle("fleet/parts/b/part.txt", "VALUE"),
		f.toggle("fleet/shop/banner.txt", "VALUE"),
		f.toggle("fleet/shop/dev/x.conf", "VALUE"),
		f.rename("fleet/logs/demo/c1", "fleet/logs/demo/c3"),
		f.rename("fleet/logs/demo/fleet.pkl", "lib/spare.pkl"),

		f.swap("a finding in the leaf", leaf, `["level"] = "leaf"`, `["level"] = "root"`),
		f.swap("a finding in the neighbour", neighbour, `["shared"]`, `["unused"]`),
		f.swap("a finding in the layer's leaf", layer, `"upper"`, `"lower"`),
		f.swap("a policy", "fleet/replicas.policy.yaml", ">= 1", ">= 2"),
		f.swap("a schema", "templates/crds/example.com/Backup.schema", "minimum: 1", "minimum: 3"),
		f.swap("a directive", "fleet/shop/demo/c2/fleet.pkl", "// lint:external ConfigMap/others",
			"// lint:external ConfigMap/shared"),
		f.swap("a rule turned off", "fleet/fleet.pkl", "// lint:disable millibytes", "// lint:disable env-order"),

		{name: "-p", aim: cachedSettings, apply: func(value string) { f.property = value }},
		{name: "a variable", aim: cachedSettings, apply: func(value string) { f.variable = value }},
		{name: "Pkl's version", aim: cachedEval, apply: f.usePkl, mayDoNothing: true},
		{name: "a symlink", aim: cachedEval, apply: func(string) { f.relink("fleet/link.txt") }},
		{
			name: "break and mend a module", aim: cachedEval,
			apply: func(string) { f.write(layer, f.read(layer)+"broken {") },
			mend:  func() { f.write(layer, strings.TrimSuffix(f.read(layer), "broken {")) },
		},
		{name: "edit and delete in out/", aim: cachedEval, apply: func(value string) {
			f.replaceValue("out/shop/dev/c1/dev-shop-ConfigMap.yaml", value)
			f.must(os.Remove(f.path("out/mail/dev/c1/dev-mail-ConfigMap.yaml")))
		}},
		{name: "damage the cache", aim: cachedPins, apply: f.damageCache, mayDoNothing: true},
		{name: "go back to the last commit", aim: cachedPins, mayDoNothing: true, apply: func(string) {
			f.shell("git checkout -q -- fleet lib templates && git clean -qfd fleet")
		}},
		{name: "rotate a pinned stage's secret", aim: cachedPins, apply: func(string) { f.shell(sealPassword) }},
		{name: "edit the root, commit and promote", aim: cachedPins, apply: f.release},
	}
}

func (f *cachedFleet) bump(aim cachedCommand, name string) cacheEdit {
	return cacheEdit{name: "edit " + name, aim: aim, apply: func(value string) { f.replaceValue(name, value) }}
}

func (f *cachedFleet) toggle(name, text string) cacheEdit {
	return cacheEdit{name: "add or remove " + name, aim: cachedEval, apply: func(value string) {
		if os.Remove(f.path(name)) != nil {
			f.write(name, strings.ReplaceAll(text, "VALUE", value))
		}
	}}
}

func (f *cachedFleet) rename(a, b string) cacheEdit {
	return cacheEdit{name: "rename " + a, aim: cachedEval, apply: func(string) {
		if os.Rename(f.path(a), f.path(b)) != nil {
			f.must(os.Rename(f.path(b), f.path(a)))
		}
	}}
}

// swap makes a finding of lint come or go.
func (f *cachedFleet) swap(what, name, a, b string) cacheEdit {
	return cacheEdit{name: what, aim: cachedLint, apply: func(string) {
		f.overwrite(f.path(name), strings.NewReplacer(a, b, b, a).Replace(f.read(name)))
	}}
}

var fixtureValue = regexp.MustCompile(`v\d{3}`)

func (f *cachedFleet) replaceValue(name, value string) {
	f.overwrite(f.path(name), fixtureValue.ReplaceAllString(f.read(name), value))
}

// overwrite keeps the file's modification time.
func (f *cachedFleet) overwrite(path, text string) {
	info, err := os.Stat(path)
	f.must(err)
	f.must(os.WriteFile(path, []byte(text), 0o644))
	f.must(os.Chtimes(path, info.ModTime(), info.ModTime()))
}

func (f *cachedFleet) relink(name string) {
	old, _ := os.Readlink(f.path(name))
	_ = os.Remove(f.path(name))
	target := "first.txt"
	if old == target {
		target = "second.txt"
	}
	f.must(os.Symlink(target, f.path(name)))
}

// damageCache deletes, cuts short or alters each of the cache's files.
func (f *cachedFleet) damageCache(value string) {
	dir := filepath.Join(f.tools, "cache")
	for name, text := range f.readTree(dir) {
		path := filepath.Join(dir, name)
		switch altered := fixtureValue.ReplaceAllString(text, value); {
		case len(text)%4 == 0:
			f.must(os.Remove(path))
		case len(text)%4 == 1 || altered == text:
			f.overwrite(path, text[:len(text)/2])
		default:
			f.overwrite(path, altered)
		}
	}
}

func (f *cachedFleet) release(value string) {
	f.replaceValue("fleet/fleet.pkl", value)
	f.shell(promoteShop)
}
