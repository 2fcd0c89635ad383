package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fleetgen/internal/testenv"
	"fleetgen/templates"
)

const watchedRoot = `amends "../templates/AppEnvCluster.pkl"

configMaps { ["settings"] { data { ["note"] = read?("../data/deep/note.txt")?.text ?? "none" } } }
secrets { ["token"] { stringData { ["key"] = "hunter2" } } }
`

func TestWatch(t *testing.T) {
	t.Parallel()
	p := newWatchedProject(t)
	const leaf, settings = "fleet/chat/dev/eu/fleet.pkl", "out/chat/dev/eu/settings-ConfigMap.yaml"
	const plain = "amends \"...\"\n"
	noted := func(note string) string {
		return plain + `configMaps { ["settings"] { data { ["note"] = "` + note + `" } } }`
	}
	p.write("fleet/fleet.pkl", watchedRoot)
	p.write(leaf, plain+"broken {")
	watch := p.start("eval", "--watch")
	p.await(leaf+":", "out/ is unchanged")

	p.write(leaf, plain)
	p.await("1 leaf, 2 files: 2 written")

	p.write("data/deep/note.txt", "created")
	p.await(`"created"`, "1 written")

	p.write(leaf+".tmp", noted("renamed"))
	p.must(os.Rename(p.path(leaf+".tmp"), p.path(leaf)))
	p.await(`"renamed"`, "1 written")

	p.write(leaf, plain+`drop { ["ConfigMap/settings"] = true; ["Secret/token"] = true }`)
	p.await("now renders none", "out/ is unchanged")
	p.holds(settings, "renamed")

	p.write(leaf, plain)
	p.await(`"created"`, "1 written")
	p.write("fleet/shop/prod/us/fleet.pkl", plain)
	p.await("2 leaves, 4 files: 2 written")

	// Another writer gets the lock.
	if output, err := p.command("eval").CombinedOutput(); err != nil {
		t.Fatalf("eval beside the watch: %v\n%s", err, output)
	}

	p.must(os.Rename(p.path("fleet"), p.path("old")))
	p.await("nothing was written")
	p.write("new/fleet.pkl", strings.Replace(watchedRoot, "hunter2", "hunter3", 1))
	p.write("new/chat/dev/eu/fleet.pkl", plain)
	p.must(os.Rename(p.path("new"), p.path("fleet")))
	p.await("1 leaf, 2 files: 1 written, 2 removed")
	p.write(leaf, noted("replaced"))
	p.await(`"replaced"`, "1 written")
	p.holds(settings, "replaced")

	p.write("templates/AppEnvCluster.pkl", "broken {")
	p.await("out/ is unchanged")

	p.must(watch.Process.Signal(os.Interrupt))
	for p.next() { // the output ends only once no process holds it
	}
	p.must(watch.Wait())
	if strings.Contains(p.seen.String(), "hunter") {
		t.Errorf("a Secret's value was shown:\n%s", &p.seen)
	}
}

func TestWatchFollowsVendoredCharts(t *testing.T) {
	t.Parallel()
	p := newWatchedProject(t)
	p.env = []string{"PATH=" + testenv.ScriptPath(os.Getenv("PATH"), testenv.Program(t, "helm"))}
	const template = "{apiVersion: v1, kind: ConfigMap, metadata: {name: web}, data: {text: %s}}"
	vendor := func(text string) {
		p.write("charts/web/templates/a.yaml", fmt.Sprintf(template, text))
		if output, err := p.command("vendor", "--repo=https://git.example.com/c.git=charts").CombinedOutput(); err != nil {
			t.Fatalf("vendor: %v\n%s", err, output)
		}
	}
	p.write("charts/web/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}")
	p.write("fleet/fleet.pkl", `amends "../templates/AppEnvCluster.pkl"
		argocd { repoURL = "https://git.example.com/deploy.git"; destinationNamespace = "web" }
		helm { charts { ["web"] { repoURL = "https://git.example.com/c.git"; path = "web"; render = true } } }`)
	p.write("fleet/web/dev/eu/fleet.pkl", `amends "..."`)
	p.start("eval", "--watch")
	p.await("is not vendored", "out/ is unchanged")
	vendor("first")
	p.await("2 written")
	vendor("second")
	p.await(`"second"`, "1 written")
}

func TestWatchRefusesWrongCalls(t *testing.T) {
	p := newWatchedProject(t)
	for argument, want := range map[string]string{"--stdout": "cannot be combined", "nowhere": "no such file"} {
		command := p.command("eval", "--watch", argument)
		output, _ := command.CombinedOutput()
		if code := command.ProcessState.ExitCode(); code != 2 || !strings.Contains(string(output), want) {
			t.Errorf("%s: exit %d\n%s", argument, code, output)
		}
	}
}

type watchedProject struct {
	t        *testing.T
	dir, pkl string
	env      []string
	lines    *bufio.Scanner
	seen     strings.Builder
}

func newWatchedProject(t *testing.T) *watchedProject {
	p := &watchedProject{t: t, dir: t.TempDir(), pkl: testenv.Program(t, "pkl")}
	p.must(os.CopyFS(p.path("templates"), templates.FS()))
	return p
}

func (p *watchedProject) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("%v\n%s", err, &p.seen)
	}
}

func (p *watchedProject) path(name string) string { return filepath.Join(p.dir, name) }

func (p *watchedProject) write(name, text string) {
	p.t.Helper()
	p.must(os.MkdirAll(filepath.Dir(p.path(name)), 0o755))
	p.must(os.WriteFile(p.path(name), []byte(text), 0o644))
}

func (p *watchedProject) holds(name, text string) {
	p.t.Helper()
	if data, err := os.ReadFile(p.path(name)); !strings.Contains(string(data), text) {
		p.t.Fatalf("%s lacks %q: %v\n%s", name, text, err, data)
	}
}

func (p *watchedProject) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(p.t.Context(), "fleetgen", args...) // TestMain puts it on PATH
	command.Dir = p.dir
	command.Env = append(command.Environ(), "PKL_EXEC="+p.pkl, "HOME="+p.path(".home"),
		"FLEETGEN_CACHE_DIR="+p.path("cache"), "GORACE=atexit_sleep_ms=0")
	command.Env = append(command.Env, p.env...)
	return command
}

func (p *watchedProject) start(args ...string) *exec.Cmd {
	reader, writer, err := os.Pipe()
	p.must(err)
	defer writer.Close()
	command := p.command(args...)
	command.Stdout, command.Stderr = writer, writer
	p.must(command.Start())
	p.t.Cleanup(func() { _, _ = command.Wait(), reader.Close() })
	p.lines = bufio.NewScanner(reader)
	p.must(reader.SetReadDeadline(time.Now().Add(2 * time.Minute))) // only so that a hang shows the output
	return command
}

func (p *watchedProject) next() bool {
	p.t.Helper()
	more := p.lines.Scan()
	p.must(p.lines.Err())
	p.seen.WriteString(p.lines.Text() + "\n")
	return more
}

// await reads on until each text has appeared, in order.
func (p *watchedProject) await(texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		for found := false; !found; found = strings.Contains(p.lines.Text(), text) {
			if !p.next() {
				p.t.Fatalf("the output ended without %q:\n%s", text, &p.seen)
			}
		}
	}
}
