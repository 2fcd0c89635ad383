package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"fleetgen/internal/testenv"
	"fleetgen/templates"
)

// cachedFleet is a fleet that gets its values in every way that Pkl has.
type cachedFleet struct {
	t        *testing.T
	dir      string
	tools    string
	property string
	variable string
}

const cachedRoot = `amends "../templates/AppEnvCluster.pkl"
import "../lib/words.pkl"
configMaps { ["cfg"] { data {
  ["root"] = "v000"
  ["library"] = words.word + words.pick(module.env)
  ["read"] = read("banner.txt").text
  ["optional"] = read?("optional.txt")?.text ?? "none"
  ["computed"] = read?("\(module.app)/\(module.cluster).txt")?.text ?? "none"
  ["glob"] = read*("conf/**.ini").toMap().mapValues((_, it) -> it.text).toString()
  ["fixed"] = read*("parts/*/part.txt").toMap().mapValues((_, it) -> it.text).toString()
  ["nested"] = read*("parts/*/sub/*.txt").keys.join(",")
  ["imports"] = import*("extra/*.pkl").toMap().mapValues((_, it) -> it.value).toString()
  ["settings"] = read("prop:tag") + read("env:SITE")
} } }
`

func (f *cachedFleet) write(name, text string) {
	f.t.Helper()
	path := filepath.Join(f.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		f.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		f.t.Fatal(err)
	}
}

// bump changes a file's value, and keeps its size and its modification time.
func (f *cachedFleet) bump(name, value string) {
	f.t.Helper()
	path := filepath.Join(f.dir, name)
	info, err := os.Stat(path)
	if err != nil {
		f.t.Fatal(err)
	}
	text, _ := os.ReadFile(path)
	f.write(name, regexp.MustCompile(`v\d{3}`).ReplaceAllString(string(text), value))
	_ = os.Chtimes(path, info.ModTime(), info.ModTime())
}

func (f *cachedFleet) toggle(name, text string) {
	if os.Remove(filepath.Join(f.dir, name)) != nil {
		f.write(name, text)
	}
}

// usePkl wraps the real Pkl in a script that logs each start.
func (f *cachedFleet) usePkl(version string) {
	script := fmt.Sprintf(
		"#!/bin/sh\necho \"$*\" >>%s/starts\n[ \"$1\" = --version ] && echo 'Pkl %s' && exit\nexec %s \"$@\"\n",
		f.tools,
		version,
		testenv.Program(f.t, "pkl"),
	)
	if err := os.WriteFile(filepath.Join(f.tools, "pkl"), []byte(script), 0o755); err != nil {
		f.t.Fatal(err)
	}
}

func (f *cachedFleet) render(flags ...string) (output string, startedPkl bool) {
	f.t.Helper()
	_ = os.Remove(filepath.Join(f.tools, "starts"))
	command := exec.Command(
		"fleetgen",
		append([]string{"eval", "--stdout", "-p", "tag=" + f.property, "--allow-env", "SITE"}, flags...)...)
	command.Dir = f.dir
	command.Env = append(
		os.Environ(),
		"SITE="+f.variable,
		"PKL_EXEC="+f.tools+"/pkl",
		"FLEETGEN_CACHE_DIR="+f.tools+"/cache",
		"GORACE=atexit_sleep_ms=0",
	)
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); err != nil {
		f.t.Fatalf("%v\n%s", err, &stderr)
	}
	_, err := os.Stat(filepath.Join(f.tools, "starts"))
	return stdout.String() + stderr.String(), err == nil
}

func TestCachedRenderEqualsUncachedAfterRandomEdits(t *testing.T) {
	t.Parallel()
	f := &cachedFleet{t: t, dir: t.TempDir(), tools: t.TempDir()}
	if err := os.CopyFS(filepath.Join(f.dir, "templates"), templates.FS()); err != nil {
		t.Fatal(err)
	}
	setting := func(key, value string) string {
		return fmt.Sprintf("amends \"...\"\nconfigMaps { [\"cfg\"] { data { [%q] = %s } } }\n", key, value)
	}
	template, _ := os.ReadFile(filepath.Join(f.dir, "templates/AppEnvCluster.pkl"))
	marked := strings.Replace(string(template), "text = manifest.text }", `text = manifest.text + "# v000\n" }`, 1)
	for name, text := range map[string]string{
		"templates/AppEnvCluster.pkl": marked,
		"fleet/fleet.pkl":             cachedRoot,
		"lib/words.pkl":               `word = read("word.txt").text; function pick(env) = read(env + ".txt").text`,
		"lib/word.txt":                "v000", "lib/dev.txt": "v000", "lib/prod.txt": "v000",
		"fleet/banner.txt": "v000", "fleet/conf/a.ini": "v000", "fleet/parts/a/part.txt": "v000",
		"fleet/first.txt": "first", "fleet/second.txt": "second",
		"fleet/shop/fleet.pkl":         setting("app", `"v000" + read*("\(module.env)/*.conf").keys.join(",")`),
		"fleet/shop/dev/c1/fleet.pkl":  setting("leaf", `"v000"`),
		"fleet/shop/dev/c2/fleet.pkl":  setting("above", `read(".../banner.txt").text`),
		"fleet/shop/prod/c1/fleet.pkl": setting("sibling", `import("../../dev/c1/fleet.pkl").configMaps["cfg"].data["leaf"]`),
		"fleet/mail/dev/c1/fleet.pkl":  setting("link", `read?("../../../link.txt")?.text ?? "none"`),
	} {
		f.write(name, text)
	}
	f.usePkl("0.30.2")

	random := rand.New(rand.NewPCG(1, 2))
	type edit struct {
		name  string
		apply func(value string)
	}
	edits := []edit{
		{"-p", func(value string) { f.property = value }},
		{"environment", func(value string) { f.variable = value }},
		{"Pkl", func(value string) { f.usePkl("0.30.2" + value[1:]) }},
		{"layer", func(value string) { f.toggle("fleet/shop/dev/fleet.pkl", setting("env", `"`+value+`"`)) }},
		{"leaf", func(string) { f.toggle("fleet/mail/prod/c3/fleet.pkl", `amends "..."`) }},
		{"imported by glob", func(value string) { f.toggle("fleet/extra/a.pkl", `value = "`+value+`"`) }},
		{"warning", func(value string) { f.write("fleet/banner.txt", value+[]string{"", "\r\n"}[random.IntN(2)]) }},
		{"link", func(string) {
			link := filepath.Join(f.dir, "fleet/link.txt")
			old, _ := os.Readlink(link)
			_ = os.Remove(link)
			target := "first.txt"
			if old == target {
				target = "second.txt"
			}
			_ = os.Symlink(target, link)
		}},
		{"moved checkout", func(value string) {
			moved := filepath.Join(t.TempDir(), "é "+value)
			if err := os.Rename(f.dir, moved); err != nil {
				t.Fatal(err)
			}
			f.dir = moved
		}},
	}
	for _, name := range []string{
		"templates/AppEnvCluster.pkl", "fleet/fleet.pkl", "fleet/shop/fleet.pkl", "fleet/shop/dev/c1/fleet.pkl",
		"lib/word.txt", "lib/prod.txt", "fleet/banner.txt", "fleet/conf/a.ini", "fleet/parts/a/part.txt",
	} {
		edits = append(edits, edit{"edit " + name, func(value string) { f.bump(name, value) }})
	}
	for _, name := range []string{
		"fleet/optional.txt", "fleet/shop/c2.txt", "fleet/conf/deep/b.ini", "fleet/parts/b/part.txt",
		"fleet/shop/banner.txt", "fleet/shop/dev/x.conf",
	} {
		edits = append(edits, edit{"add or remove " + name, func(value string) { f.toggle(name, value) }})
	}

	previous, _ := f.render()
	for step, i := range append(random.Perm(len(edits)), random.Perm(len(edits))...) {
		edit := edits[i]
		edit.apply(fmt.Sprintf("v%03d", step+1))
		if random.IntN(4) == 0 { // so that the cache is filled piece by piece
			f.render("--app", "shop", "--env", []string{"dev", "prod"}[random.IntN(2)])
		}
		cached, started := f.render()
		want, _ := f.render("--no-cache")
		again, startedAgain := f.render()
		switch harmless := edit.name == "moved checkout" || edit.name == "Pkl"; {
		case cached != want || again != want:
			t.Fatalf("step %d, %s: got\n%s\nthen\n%s\nwant\n%s", step, edit.name, cached, again, want)
		case startedAgain, started && edit.name == "moved checkout":
			t.Fatalf("step %d, %s: Pkl started with nothing to do", step, edit.name)
		case harmless != (want == previous):
			t.Fatalf("step %d, %s: the test's edit has the wrong effect on\n%s", step, edit.name, want)
		}
		previous = want
	}
}
