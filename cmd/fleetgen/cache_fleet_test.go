package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"fleetgen/internal/testenv"
)

// cachedFleet is a project in a git repository, with a cache, and with a watch that runs throughout.
type cachedFleet struct {
	*watchedProject
	tools              string // holds the caches, the watch's output and the wrapper of Pkl
	property, variable string
}

const sealPassword = "fleetgen secret set db password fleet/shop/prod --generate"

func newCachedFleet(t *testing.T) *cachedFleet {
	f := &cachedFleet{watchedProject: newWatchedProject(t), tools: t.TempDir(), property: "v000"}
	path := os.Getenv("PATH")
	for _, name := range []string{"git", "helm", "openssl", "age-keygen"} {
		path = testenv.ScriptPath(path, testenv.Program(t, name))
	}
	f.env = []string{"PATH=" + path, "HOME=" + f.tools, "GIT_CONFIG_NOSYSTEM=1"}
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} { // with one date, copies make equal commits
		f.env = append(f.env, role+"_NAME=test", role+"_EMAIL=test@example.com", role+"_DATE=2020-01-01T00:00:00Z")
	}
	f.usePkl("v000")

	archive, err := txtar.ParseFile(filepath.Join("testdata", "cached_fleet.txtar"))
	f.must(err)
	for _, file := range archive.Files {
		f.write(file.Name, string(file.Data))
	}
	root := f.read("fleet/fleet.pkl") // it loads only once the CRD's types exist
	f.write("fleet/fleet.pkl", `amends "../templates/AppEnvCluster.pkl"`)
	f.shell("fleetgen import crd crd.yaml")
	f.write("fleet/fleet.pkl", root)
	const template = "templates/AppEnvCluster.pkl"
	const marked = `text = manifest.text + "# v000\n" }`
	f.write(template, strings.Replace(f.read(template), "text = manifest.text }", marked, 1))
	f.shell(`openssl req -x509 -newkey rsa:2048 -nodes -subj /O=test -keyout "$HOME/key" -out fleet/cert.pem &&
		age-keygen -o key.txt && age-keygen -y key.txt >fleet/recipients.txt &&
		git init -q -b main && git config gc.auto 0 && git config maintenance.auto false &&
		` + sealPassword + " && " + commitAll + " && fleetgen promote --init && " + commitAll + " && git tag start")
	f.shell(cachedPins.line)
	f.startWatch()
	return f
}

func (f *cachedFleet) read(name string) string { return readFile(f.t, f.path(name)) }

// usePkl wraps the real Pkl in a script that logs each start, and has the value in its version.
func (f *cachedFleet) usePkl(value string) {
	const script = "#!/bin/sh\necho >>%s/starts\n[ \"$1\" = --version ] && echo 'Pkl 0.30.2%s' && exit\nexec %s \"$@\"\n"
	f.must(os.WriteFile(filepath.Join(f.tools, "pkl"), fmt.Appendf(nil, script, f.tools, value[1:], f.pkl), 0o755))
}

// outcome is all that a command leaves behind: its streams, its exit code and the project's files.
type outcome struct {
	stdout, stderr string
	exitCode       int
	files          map[string]string
}

var elapsedTime = regexp.MustCompile(`\(\d+\.\ds\)`)

func (f *cachedFleet) run(dir, line string) outcome {
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(f.t.Context(), "sh", "-c", line)
	command.Dir, command.Stdout, command.Stderr = dir, &stdout, &stderr
	command.Env = append(f.command().Env, "PWD="+dir, "TAG="+f.property, "SITE="+f.variable,
		"PKL_EXEC="+f.tools+"/pkl", "FLEETGEN_CACHE_DIR="+f.tools+"/cache")
	if err := command.Run(); command.ProcessState == nil {
		f.t.Fatal(err)
	}
	steady := func(text string) string {
		return elapsedTime.ReplaceAllString(strings.ReplaceAll(text, dir, "DIR"), "")
	}
	return outcome{steady(stdout.String()), steady(stderr.String()), command.ProcessState.ExitCode(), f.readTree(dir)}
}

func (f *cachedFleet) shell(line string) {
	f.t.Helper()
	if result := f.run(f.dir, line); result.exitCode != 0 {
		f.t.Fatalf("%s\n%s%s", line, result.stdout, result.stderr)
	}
}

// readTree passes over .git, and over files that a running watch removes meanwhile.
func (f *cachedFleet) readTree(dir string) map[string]string {
	files, tree := map[string]string{}, os.DirFS(dir)
	_ = fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, _ error) error {
		if name == ".git" {
			return fs.SkipDir
		}
		if data, err := fs.ReadFile(tree, name); err == nil {
			files[name] = string(data)
		}
		return nil
	})
	return files
}

// runInCopy leaves the project as it is.
func (f *cachedFleet) runInCopy(line string) outcome {
	dir := filepath.Join(f.tools, "é copy")
	f.must(exec.CommandContext(f.t.Context(), "cp", "-Rp", f.dir, dir).Run())
	defer os.RemoveAll(dir)
	return f.run(dir, line)
}

// compare runs a command with the cache and without, from the same state.
func (f *cachedFleet) compare(command cachedCommand) outcome {
	f.t.Helper()
	want := f.runInCopy(`fleetgen() { command fleetgen "$@" --no-cache; }; ` + command.line)
	var got outcome
	if command.edits {
		got = f.runInCopy(command.line)
	} else {
		got = f.run(f.dir, command.line)
	}
	if difference := got.difference(want); difference != "" {
		f.t.Fatalf("`%s` differs from --no-cache in %s", command.line, difference)
	}
	return want
}

func (o outcome) difference(want outcome) string {
	printed := func(o outcome) map[string]string {
		return map[string]string{"stdout": o.stdout, "stderr": o.stderr, "the exit code": fmt.Sprint(o.exitCode)}
	}
	return firstDifference(printed(o), printed(want)) + firstDifference(o.files, want.files)
}

func firstDifference(got, want map[string]string) string {
	for _, name := range slices.Sorted(maps.Keys(want)) {
		if text, has := got[name]; !has || text != want[name] {
			return fmt.Sprintf("%s: got\n%.3000s\nwant\n%.3000s\n", name, text, want[name])
		}
	}
	for name := range got {
		if _, has := want[name]; !has {
			return name + ", which should not exist\n"
		}
	}
	return ""
}

// requireSuccess keeps two equal refusals from passing for a comparison.
func (f *cachedFleet) requireSuccess(command cachedCommand, result outcome) {
	f.t.Helper()
	if result.exitCode > 1 {
		f.t.Fatalf("`%s` fails:\n%s%s", command.line, result.stdout, result.stderr)
	}
}

// requireIdle expects that another eval starts no Pkl and changes nothing, even in another checkout.
func (f *cachedFleet) requireIdle(eval cachedCommand, last outcome, elsewhere bool) outcome {
	f.t.Helper()
	starts := filepath.Join(f.tools, "starts")
	_ = os.Remove(starts)
	var again outcome
	if elsewhere {
		again = f.runInCopy(eval.line)
	} else {
		again = f.run(f.dir, eval.line)
	}
	if difference := firstDifference(again.files, last.files); difference != "" || again.exitCode != 0 {
		f.t.Fatalf("a second eval changes %s\n%s", difference, again.stderr)
	}
	if _, err := os.Stat(starts); err == nil {
		f.t.Fatal("Pkl started with nothing to do")
	}
	return again
}

// startWatch gives the watch a cache of its own, so that it has to evaluate each edit itself.
func (f *cachedFleet) startWatch() {
	log, err := os.Create(filepath.Join(f.tools, "watch.log"))
	f.must(err)
	defer log.Close()
	command := f.command("eval", "--watch", "-m", filepath.Join(f.tools, "watched"))
	command.Env = append(command.Env, "FLEETGEN_CACHE_DIR="+f.tools+"/watch-cache")
	command.Stdout, command.Stderr = log, log
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.WaitDelay = time.Minute
	f.must(command.Start())
	f.t.Cleanup(func() { _ = command.Wait() })
}

func (f *cachedFleet) watchLog() string { return readFile(f.t, filepath.Join(f.tools, "watch.log")) }

// awaitWatch waits until the watch has written what eval wrote.
func (f *cachedFleet) awaitWatch(eval outcome) {
	f.t.Helper()
	want := map[string]string{}
	for name, text := range eval.files {
		if name, isOutput := strings.CutPrefix(name, "out/"); isOutput {
			want[name] = text
		}
	}
	f.pollWatch(func() string { return firstDifference(f.readTree(filepath.Join(f.tools, "watched")), want) })
}

// awaitWatchError waits until the watch's last render has failed as eval did.
func (f *cachedFleet) awaitWatchError(eval outcome) {
	f.t.Helper()
	message := regexp.MustCompile(`(?m)^fleet/.*`).FindString(eval.stderr)
	if eval.exitCode != 2 || message == "" {
		f.t.Fatalf("the edit broke no module:\n%s", eval.stderr)
	}
	f.pollWatch(func() string {
		if rounds := strings.Split(f.watchLog(), "\n\n["); strings.Contains(rounds[len(rounds)-1], message) {
			return ""
		}
		return "its error, which should be " + message
	})
}

func (f *cachedFleet) pollWatch(difference func() string) {
	f.t.Helper()
	deadline := time.Now().Add(2 * time.Minute) // only so that a hang shows the output
	for found := difference(); found != ""; found = difference() {
		if time.Now().After(deadline) {
			log := f.watchLog()
			f.t.Fatalf("the watch differs from --no-cache in %s\nIts output ends:\n%s", found, log[max(0, len(log)-3000):])
		}
		time.Sleep(50 * time.Millisecond)
	}
}
